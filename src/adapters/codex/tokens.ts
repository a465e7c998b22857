import * as z from 'zod';
import { fields } from '../../adapter-kit/index.js';
import type { Usage, VendorEvent } from '../../sdk/index.js';

const { count, objectOf } = fields;

const countsSchema = objectOf({
  totalTokens: count,
  inputTokens: z.number(),
  outputTokens: z.number(),
  cachedInputTokens: count,
  cacheWriteInputTokens: count,
});

export const tokenUsageSchema = objectOf({
  total: countsSchema,
  last: countsSchema,
  modelContextWindow: count,
});

type TokenUsage = z.infer<typeof tokenUsageSchema>;
type Counts = NonNullable<z.infer<typeof countsSchema>>;

export interface Tokens {
  /** Takes the total that a resumed thread replays before the turn. */
  baseline(thread: string, update: TokenUsage): void;
  /** `fresh` is false when the total has not moved, so that no reply lies behind the update. */
  add(thread: string, update: TokenUsage): { fresh: boolean; events: VendorEvent[] };
}

/** Codex reports totals over a thread's whole life, one for each subagent too. This turns them into one turn's usage. */
export function trackTokens(): Tokens {
  const totals = new Map<string, Counts>();
  let usage: Usage | undefined;
  return {
    baseline(thread, update) {
      if (update?.total) totals.set(thread, update.total);
    },
    add(thread, update) {
      if (!update?.total) return { fresh: false, events: [] };
      const before = totals.get(thread);
      totals.set(thread, update.total);
      // With no baseline, only the last reply is known to belong to this turn.
      const now = before ? update.total : (update.last ?? update.total);
      const rise = (field: keyof Counts): number => Math.max(0, (now[field] ?? 0) - (before?.[field] ?? 0));
      if (rise('inputTokens') + rise('outputTokens') === 0) return { fresh: false, events: [] };

      const [read, written] = [rise('cachedInputTokens'), rise('cacheWriteInputTokens')];
      usage = {
        inputTokens: (usage?.inputTokens ?? 0) + Math.max(0, rise('inputTokens') - read - written),
        outputTokens: (usage?.outputTokens ?? 0) + rise('outputTokens'),
        cacheReadTokens:
          now.cachedInputTokens === undefined ? undefined : (usage?.cacheReadTokens ?? 0) + read,
        cacheWriteTokens:
          now.cacheWriteInputTokens === undefined ? undefined : (usage?.cacheWriteTokens ?? 0) + written,
      };
      return { fresh: true, events: [{ type: 'usage', usage }] };
    },
  };
}

export function contextOf(update: TokenUsage): VendorEvent[] {
  const [usedTokens, windowTokens] = [update?.last?.totalTokens, update?.modelContextWindow];
  return usedTokens && windowTokens ? [{ type: 'context', usedTokens, windowTokens }] : [];
}
