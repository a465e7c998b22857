import * as z from 'zod';
import type { Step } from '../sdk/index.js';
import { maybe, part, text } from './fields.js';

export type RequestId = string | number;

export interface RpcError {
  code?: number;
  message?: string;
  data?: unknown;
}

export interface RpcHandlers {
  notification(method: string, params: unknown): Step | undefined;
  request(method: string, params: unknown, id: RequestId): Step | undefined;
}

/** The client's side of JSON-RPC, for a normalizer: it makes messages and routes replies, and does no I/O. */
export interface RpcClient {
  /** A request to send. `onReply` gets its result, or its error. */
  call(
    method: string,
    params: unknown,
    onReply?: (result: unknown, error?: RpcError) => Step | undefined,
  ): object;
  receive(message: Record<string, unknown>): Step | undefined;
}

const envelopeSchema = z.lazy(() =>
  z.object({
    id: maybe(z.union([z.string(), z.number()])),
    method: text,
    error: part({ code: maybe(z.number()), message: text, data: z.unknown().optional() }),
  }),
);

/** `base` is merged into every request, for a peer that wants the `jsonrpc` field. */
export function createRpcClient(handlers: RpcHandlers, base: object = {}): RpcClient {
  const waiting = new Map<RequestId, Parameters<RpcClient['call']>[2]>();
  let lastId = 0;
  return {
    call(method, params, onReply) {
      waiting.set(++lastId, onReply);
      return { ...base, id: lastId, method, params };
    },
    receive(message) {
      const { id, method, error } = envelopeSchema.parse(message);
      // The peer numbers its own requests, so only `method` tells them from replies.
      if (method !== undefined) {
        return id === undefined
          ? handlers.notification(method, message.params)
          : handlers.request(method, message.params, id);
      }
      if (id === undefined || !('result' in message || 'error' in message)) return undefined;
      const onReply = waiting.get(id);
      waiting.delete(id);
      return onReply?.(message.result, message.error == null ? undefined : (error ?? {}));
    },
  };
}
