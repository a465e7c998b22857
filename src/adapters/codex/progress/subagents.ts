import * as z from 'zod';
import { fields } from '../../../sdk/kit/index.js';

const { listOf, objectOf, text } = fields;

const paramsSchema = objectOf({
  threadId: text,
  turn: objectOf({ id: text }),
  item: objectOf({
    tool: text,
    kind: text,
    model: text,
    agentThreadId: text,
    receiverThreadIds: listOf(z.string()),
  }),
});

export interface Subagents {
  /** Takes every notification. `own` is true for the turn's own thread. */
  watch(method: string, params: unknown, own: boolean): void;
  /** Those at work. One that was only just spawned has no turn yet. */
  working(): { threadId: string; turnId?: string }[];
  modelOf(threadId: string): string | undefined;
}

/** Each subagent has a thread of its own, which goes on after its parent's turn has completed. */
export function trackSubagents(): Subagents {
  const working = new Map<string, string | undefined>();
  const seen = new Set<string>();
  const models = new Map<string, string>();
  return {
    working: () => [...working].map(([threadId, turnId]) => ({ threadId, turnId })),
    modelOf: (threadId) => models.get(threadId),
    watch(method, params, own) {
      const { threadId, turn, item } = paramsSchema.parse(params) ?? {};
      if (method === 'item/completed' && (item?.tool === 'spawnAgent' || item?.kind === 'started')) {
        for (const id of item.agentThreadId ? [item.agentThreadId] : item.receiverThreadIds) {
          if (item.model) models.set(id, item.model);
          if (!seen.has(id)) working.set(id, undefined);
        }
      }
      if (own || !threadId || !['turn/started', 'turn/completed', 'thread/closed'].includes(method)) return;
      seen.add(threadId);
      if (method === 'turn/started') working.set(threadId, turn?.id);
      else working.delete(threadId);
    },
  };
}
