import type { Usage, VendorEvent } from '../../sdk/index.js';
import type { ByModel, Of, Tokens } from './messages.js';

export type Row = ByModel[string];

/** Gives the turn's spend after each `result`, of which one process can print several. */
export function trackSpend(resumed: boolean): (result: Of<'result'>) => VendorEvent[] {
  const increments: Row[] = [];
  return (result) => {
    const fresh = result.model_usage_since_last_result;
    // `usage` leaves out subagents and compaction, so it is only the fallback.
    increments.push(...(fresh ? Object.values(fresh) : [rowOf(result.usage)]));
    // The totals run over the whole conversation, so they describe this turn only if it began here.
    const totals = !resumed && result.modelUsage && Object.values(result.modelUsage);
    const usage = usageOf(totals || increments);
    const costUsd = resumed ? sum(increments, 'costUSD') : result.total_cost_usd;

    const events: VendorEvent[] = usage || costUsd ? [{ type: 'usage', usage, costUsd }] : [];
    if (usage && resumed && costUsd === undefined) {
      events.push({
        type: 'warning',
        message: 'This version reports the cost of the whole conversation only.',
      });
    }
    for (const [model, { costBasis }] of Object.entries(fresh ?? result.modelUsage ?? {})) {
      if (costBasis !== 'unknown') continue;
      events.push({
        type: 'warning',
        message: `Claude Code has no price for ${model}, so its cost is a guess.`,
      });
    }
    return events;
  };
}

/** The size of the conversation after a reply: all that went in, and what came out. */
export function contextTokens(tokens: Tokens): number | undefined {
  const usage = usageOf([rowOf(tokens)]);
  return usage && tokensIn(usage);
}

export function tokensIn(usage: Usage): number {
  return (
    usage.inputTokens + usage.outputTokens + (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0)
  );
}

/** The end of a streamed reply may repeat only some of its `opening` counts. */
export function rowOf(tokens: Tokens, opening: Row = {}): Row {
  return {
    inputTokens: tokens?.input_tokens ?? opening.inputTokens,
    outputTokens: tokens?.output_tokens ?? opening.outputTokens,
    cacheReadInputTokens: tokens?.cache_read_input_tokens ?? opening.cacheReadInputTokens,
    cacheCreationInputTokens: tokens?.cache_creation_input_tokens ?? opening.cacheCreationInputTokens,
  };
}

/** What each model has spent between two readings of a conversation's totals. */
export function riseOf(now: ByModel, earlier: ByModel): ByModel {
  const counts = [
    'inputTokens',
    'outputTokens',
    'cacheReadInputTokens',
    'cacheCreationInputTokens',
    'costUSD',
  ] as const;
  const rise = (row: Row, base: Row = {}): Row => ({
    ...row,
    ...Object.fromEntries(counts.map((name) => [name, Math.max(0, (row[name] ?? 0) - (base[name] ?? 0))])),
  });
  return Object.fromEntries(Object.entries(now).map(([model, row]) => [model, rise(row, earlier[model])]));
}

/** A turn that never reached the model reports zeros, which are no measurement. */
export function usageOf(rows: Row[]): Usage | undefined {
  const [inputTokens, outputTokens] = [sum(rows, 'inputTokens'), sum(rows, 'outputTokens')];
  if (inputTokens === undefined || outputTokens === undefined || inputTokens + outputTokens === 0)
    return undefined;
  return {
    inputTokens,
    outputTokens,
    cacheReadTokens: sum(rows, 'cacheReadInputTokens'),
    cacheWriteTokens: sum(rows, 'cacheCreationInputTokens'),
  };
}

function sum(rows: Row[], field: Exclude<keyof Row, 'costBasis'>): number | undefined {
  const values = rows.flatMap((row) => row[field] ?? []);
  return values.length > 0 ? values.reduce((total, value) => total + value) : undefined;
}
