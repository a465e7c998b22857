import type { ToolCall, Usage } from '../../sdk/index.js';

/** What scenarios need to know of a request, whatever its protocol. */
export interface RequestFacts {
  model?: string;
  effort?: string;
  /** Whether the answer is wanted as server-sent events. */
  stream: boolean;
  /** How many tool results the conversation holds, which tells a script how far the turn has come. */
  toolResults: number;
  images: number;
}

/** A successful reply. It holds text, a tool call or both. */
export interface Answer {
  id: string;
  model: string;
  /** The pieces of the text; each is sent as one delta. */
  deltas: string[];
  call?: ToolCall;
  usage: Required<Usage>;
}

/** One server-sent event. `delta` marks those that carry text, after which a reply can be held open. */
export interface Frame {
  event?: string;
  data: unknown;
  delta?: boolean;
}

/** One model API. Pure: the server does the I/O. */
export interface Wire {
  /** Whether a POST to this path asks the model for a reply. */
  accepts(path: string): boolean;
  /** The JSON answer to a POST that is not for the model, such as a token count. */
  aside?(path: string): unknown;
  read(body: unknown, path: string): RequestFacts;
  frames(answer: Answer, body: unknown): Frame[];
  whole(answer: Answer, body: unknown): unknown;
  error(status: number, message: string): unknown;
}

/** How many objects in a request body pass a test, at any depth. */
export function countNodes(body: unknown, test: (node: Record<string, unknown>) => boolean): number {
  if (typeof body !== 'object' || body === null) return 0;
  const own = !Array.isArray(body) && test(body as Record<string, unknown>) ? 1 : 0;
  return Object.values(body).reduce<number>((sum, child) => sum + countNodes(child, test), own);
}
