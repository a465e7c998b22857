import type { AcpUsageRules, TurnRequest, Usage, VendorEvent } from '../../index.js';
import type { TokenCounts } from './messages.js';

export interface Spend {
  /** Takes a prompt response's counts, and whether that prompt called a tool. */
  counted(counts: TokenCounts | undefined, calledTools: boolean): void;
  extra(usage: Usage): void;
  /** Takes the session's running cost. */
  priced(cost: { amount?: number; currency?: string }): void;
  /** What the turn has spent. A sum that lacks a part is left out, not passed off as the whole. */
  report(): VendorEvent[];
  /** Begins to count the process's next turn. */
  restart(): void;
}

export function trackSpend(request: TurnRequest, rules: AcpUsageRules | undefined): Spend {
  let tokens: Usage | undefined;
  let extras: Usage | undefined;
  let [whole, uncounted] = [true, false];
  let dollars: number | undefined;
  /** The running totals, as they stood when this turn began and as they stand now. */
  let before: { tokens?: Usage; dollars?: number } = {};
  const running: typeof before = {};

  return {
    counted(counts, calledTools) {
      const usage = rules && counts && usageOf(counts, rules);
      if (rules?.covers === 'process') {
        if (!usage) return;
        running.tokens = usage;
        tokens = before.tokens ? add(usage, before.tokens, -1) : usage;
      } else if (!usage) uncounted = true;
      else if (rules.covers === 'last-request' && calledTools) whole = false;
      else tokens = add(tokens, usage);
    },
    extra(usage) {
      extras = add(extras, usage);
    },
    priced({ amount, currency }) {
      // The protocol's cost is the whole session's, and a resumed one does not say what it began with.
      if (request.resume || request.continue || currency !== 'USD' || amount === undefined) return;
      running.dollars = amount;
      dollars = amount - (before.dollars ?? 0);
    },
    report() {
      // A response with no counts leaves a gap, unless the dialect has filled it.
      const sum = whole && (extras || !uncounted) ? (tokens ? add(extras, tokens) : extras) : undefined;
      // Agents fill in zeros where they have no figure.
      const usage = sum && Object.values(sum).some(Boolean) ? sum : undefined;
      const events: VendorEvent[] =
        usage || dollars ? [{ type: 'usage', usage, costUsd: dollars || undefined }] : [];
      const message = 'The agent has no price for this model, so no cost is reported.';
      return usage && dollars === 0 ? [...events, { type: 'warning', message }] : events;
    },
    restart() {
      before = { ...running };
      [tokens, extras, dollars, whole, uncounted] = [undefined, undefined, undefined, true, false];
    },
  };
}

function usageOf(counts: TokenCounts, rules: AcpUsageRules): Usage {
  const { cachedReadTokens: cacheReadTokens, cachedWriteTokens: cacheWriteTokens } = counts;
  const cached = rules.inputIncludesCache ? (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0) : 0;
  return {
    inputTokens: Math.max(0, counts.inputTokens - cached),
    outputTokens: counts.outputTokens + (rules.outputIncludesThoughts ? 0 : (counts.thoughtTokens ?? 0)),
    cacheReadTokens,
    cacheWriteTokens,
  };
}

function add(before: Usage | undefined, more: Usage, sign = 1): Usage {
  const sum = { inputTokens: 0, outputTokens: 0, ...before };
  for (const name of ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'] as const) {
    const count = more[name];
    if (count !== undefined) sum[name] = (sum[name] ?? 0) + sign * count;
  }
  return sum;
}
