import * as z from 'zod';
import type { JsonRpcClient, JsonRpcHandlers, JsonRpcId } from '../index.js';
import { maybe, objectOf, text } from './fields.js';

const envelopeSchema = z.object({
  id: maybe(z.union([z.string(), z.number()])),
  method: text,
  error: objectOf({ code: maybe(z.number()), message: text, data: z.unknown().optional() }),
});

export function jsonRpc(handlers: JsonRpcHandlers, base: object = {}): JsonRpcClient {
  const waiting = new Map<JsonRpcId, Parameters<JsonRpcClient['call']>[2]>();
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
