import * as z from 'zod';
import type { Usage, VendorEvent } from '../../../sdk/index.js';
import { fields } from '../../../sdk/kit/index.js';

const { count, objectOf } = fields;

export const countsSchema = objectOf({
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

const FIELDS = ['inputTokens', 'outputTokens', 'cachedInputTokens', 'cacheWriteInputTokens'] as const;

type Sum = Partial<Record<(typeof FIELDS)[number], number>>;

/** Field by field. What neither side reports stays absent. */
function combine(one: Sum, other: Sum, by: (one: number, other: number) => number): Sum {
  const reported = FIELDS.filter((field) => (one[field] ?? other[field]) !== undefined);
  return Object.fromEntries(reported.map((field) => [field, by(one[field] ?? 0, other[field] ?? 0)]));
}

const plus = (one: Sum, other: Sum): Sum => combine(one, other, (a, b) => a + b);
const minus = (one: Sum, other: Sum): Sum => combine(one, other, (a, b) => Math.max(0, a - b));
const isEmpty = ({ inputTokens = 0, outputTokens = 0 }: Sum): boolean => inputTokens + outputTokens === 0;

export interface Tokens {
  /** Takes the total that a resumed thread replays before the turn. */
  baseline(thread: string, update: TokenUsage): void;
  /** `fresh` is false when the total has not moved, so that no reply lies behind the update. */
  add(thread: string, update: TokenUsage): { fresh: boolean; events: VendorEvent[] };
  /** Takes the counts of one reply. */
  addReply(thread: string, counts: Counts | undefined): VendorEvent[];
  /** Counts from nothing, for the next prompt. */
  restart(): void;
}

/**
 * Codex tells a thread's spend twice. Its running total comes only once a reply's tools have run, and leaves out a
 * compaction by the service. Each reply's own counts come at once, but not in a resumed thread. The larger sum holds.
 */
export function trackTokens(modelOf: (thread: string) => string | undefined): Tokens {
  const totals = new Map<string, Counts>();
  const sums = new Map<string, { totals: Sum; replies: Sum }>();
  let spent: Sum = {};

  const record = (thread: string, source: 'totals' | 'replies', counts: Sum): VendorEvent[] => {
    const before = sums.get(thread) ?? { totals: {}, replies: {} };
    const after = { ...before, [source]: plus(before[source], counts) };
    sums.set(thread, after);
    const larger = ({ totals, replies }: typeof before): Sum => combine(totals, replies, Math.max);
    const rise = minus(larger(after), larger(before));
    if (isEmpty(rise)) return [];
    spent = plus(spent, rise);
    const model = modelOf(thread);
    return [{ type: 'usage', usage: usageOf(spent), ...(model && { model }) }];
  };

  return {
    baseline(thread, update) {
      if (update?.total) totals.set(thread, update.total);
    },
    add(thread, update) {
      if (!update?.total) return { fresh: false, events: [] };
      const before = totals.get(thread);
      totals.set(thread, update.total);
      // With no baseline, only the last reply is known to belong to this turn.
      const rise = before ? minus(update.total, before) : (update.last ?? update.total);
      return { fresh: !isEmpty(rise), events: record(thread, 'totals', rise) };
    },
    addReply: (thread, counts) => record(thread, 'replies', counts ?? {}),
    restart() {
      sums.clear();
      spent = {};
    },
  };
}

function usageOf({
  inputTokens = 0,
  outputTokens = 0,
  cachedInputTokens,
  cacheWriteInputTokens,
}: Sum): Usage {
  return {
    inputTokens: Math.max(0, inputTokens - (cachedInputTokens ?? 0) - (cacheWriteInputTokens ?? 0)),
    outputTokens,
    cacheReadTokens: cachedInputTokens,
    cacheWriteTokens: cacheWriteInputTokens,
  };
}

export function contextOf(update: TokenUsage): VendorEvent[] {
  const [usedTokens, windowTokens] = [update?.last?.totalTokens, update?.modelContextWindow];
  return usedTokens && windowTokens ? [{ type: 'context', usedTokens, windowTokens }] : [];
}
