import * as z from 'zod';
import type { VendorEvent } from '../../../sdk/index.js';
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
    agentPath: text,
    receiverThreadIds: listOf(z.string()),
  }),
});

export interface Subagents {
  /** Takes every notification. `own` is true for the turn's own thread. */
  watch(method: string, params: unknown, own: boolean): void;
  /** Those at work. One that was only just spawned has no turn yet. */
  working(): { threadId: string; turnId?: string }[];
  modelOf(threadId: string): string | undefined;
  /** Says of each call among these events that the subagent of this thread made it. */
  credit(threadId: string, events: VendorEvent[]): VendorEvent[];
}

/** Each subagent has a thread of its own, which goes on after its parent's turn has completed. */
export function trackSubagents(): Subagents {
  const working = new Map<string, string | undefined>();
  const seen = new Set<string>();
  const models = new Map<string, string>();
  const names = new Map<string, string>();
  return {
    credit(threadId, events) {
      const subagent = names.get(threadId) ?? threadId.slice(-8);
      return events.map((event) => (event.type === 'tool' ? { ...event, subagent } : event));
    },
    working: () => [...working].map(([threadId, turnId]) => ({ threadId, turnId })),
    modelOf: (threadId) => models.get(threadId),
    watch(method, params, own) {
      const { threadId, turn, item } = paramsSchema.parse(params) ?? {};
      if (method === 'item/completed' && (item?.tool === 'spawnAgent' || item?.kind === 'started')) {
        for (const id of item.agentThreadId ? [item.agentThreadId] : item.receiverThreadIds) {
          if (item.model) models.set(id, item.model);
          if (item.agentPath) names.set(id, item.agentPath.replace(/^\/root\//, ''));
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
