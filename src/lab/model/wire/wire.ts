import type { ToolCall, Usage } from '../../../sdk/index.js';
import type { RequestFacts } from './request.js';

/** A successful reply. It holds text, tool calls or both. */
export interface Answer {
  id: string;
  model: string;
  /** The pieces of the text; each is sent as one delta. */
  deltas: string[];
  /** Each has an id of its own. */
  calls: (ToolCall & { id: string })[];
  usage: Required<Usage>;
}

/** One server-sent event. `delta` marks those that carry text, after which a reply can be held open. */
export interface Frame {
  event?: string;
  data: unknown;
  delta?: boolean;
}

/** A JSON Schema in a request: of a tool's input, or else of the answer. */
export interface SentSchema {
  tool: boolean;
  name: string;
  /** Where it is, as the service's errors write that. */
  at: string;
  schema: unknown;
  /** The service is to hold the model to it. */
  strict: boolean;
}

/** One model API. Pure: the server does the I/O. */
export interface Wire {
  /** The fields of a request that make up the prompt, in the order in which the provider reads them. */
  promptFields: readonly string[];
  /** Whether the provider caches only what a request marks. */
  needsCacheMarkers?: boolean;
  /** Whether a POST to this path asks the model for a reply. */
  accepts(path: string): boolean;
  /** The JSON answer to a POST that is not for the model, such as a token count. */
  aside?(path: string): unknown;
  read(body: unknown, path: string): RequestFacts;
  schemas(body: unknown): SentSchema[];
  /** The service's error for a schema that it does not take. */
  rejects?(sent: SentSchema): { message: string; body?: unknown } | undefined;
  frames(answer: Answer, body: unknown): Frame[];
  whole(answer: Answer, body: unknown): unknown;
  error(status: number, message: string): unknown;
}
