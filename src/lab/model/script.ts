import type { IncomingHttpHeaders } from 'node:http';
import type { ToolCall, Usage } from '../../sdk/index.js';
import type { RequestFacts } from './wire/request.js';
import type { Wire } from './wire/wire.js';

/** A request that asked the model for a reply. */
export interface ModelRequest extends RequestFacts {
  /** How many `results` there are, which tells a script how far the turn has come. */
  toolResults: number;
  wire: Wire;
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
  /** Whether a string anywhere in the body holds this text. Vendors wrap and reorder messages, so search for a nonce. */
  holds(text: string): boolean;
  /** Starts to note what else comes to the server. */
  watch(): Traffic;
}

/** What has come to a scripted server. The lists grow until this is disposed of. */
export interface Traffic extends Disposable {
  prompts: string[];
  /** The hosts that it was asked to reach as a proxy, and did not. */
  hosts: string[];
}

/** The id, if given, is the end of the one that the call's result has. */
type ScriptedCall = ToolCall & { id?: string };

export type Reply =
  | {
      /** An array is sent as one delta each. */
      text?: string | string[];
      /** An array makes several calls at once. */
      call?: ScriptedCall | ScriptedCall[];
      usage?: Partial<Usage>;
      /** Keeps the reply open after its first delta, until this resolves. */
      hold?: Promise<unknown>;
    }
  | { status: number; message?: string; headers?: Record<string, string>; body?: unknown };

/** The model. It chooses by content and not by arrival order, since vendors retry and make side requests. */
export type ModelScript = (request: ModelRequest) => Reply | Promise<Reply>;

/** Makes these tool calls one after another, and then answers. */
export function callsThen(calls: readonly ToolCall[], text = 'Done.'): ModelScript {
  return ({ toolResults }) => {
    const call = calls[toolResults];
    return call ? { call } : { text };
  };
}

export function holdsText(value: unknown, text: string): boolean {
  if (typeof value === 'string') return value.includes(text);
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, child]) => key === text || holdsText(child, text));
}
