import type { Step } from './normalizer.js';

export type JsonRpcId = string | number;

export interface JsonRpcError {
  code?: number;
  message?: string;
  data?: unknown;
}

/** What to do with the messages that the CLI starts. */
export interface JsonRpcHandlers {
  notification(method: string, params: unknown): Step | undefined;
  /** To answer, put a message with this `id` in the `send` of this step or a later one. */
  request(method: string, params: unknown, id: JsonRpcId): Step | undefined;
}

/** The client's side of JSON-RPC, for a normalizer: it makes messages and routes replies, and does no I/O. */
export interface JsonRpcClient {
  /** A request to put in a step's `send`. Ids count up from 1. `onReply` gets its result, or its error. */
  call(
    method: string,
    params: unknown,
    onReply?: (result: unknown, error?: JsonRpcError) => Step | undefined,
  ): object;
  /** Hands a message from the CLI to its handler or its `onReply`, and returns their step. */
  receive(message: Record<string, unknown>): Step | undefined;
}
