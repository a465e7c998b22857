import type { Usage } from '../sdk/index.js';

export interface Spend {
  costUsd?: number;
  usage?: Usage;
}

/** Adds or, with a `sign` of -1, takes away. What neither side reported stays absent. */
export function addSpend(total: Spend, more: Spend, sign: 1 | -1 = 1): Spend {
  const sum = { ...total };
  // Rounded, so that ten times 0.1 does not pass a budget of 1.
  if (more.costUsd !== undefined)
    sum.costUsd = Number(((total.costUsd ?? 0) + sign * more.costUsd).toFixed(10));
  if (more.usage) {
    sum.usage = { inputTokens: 0, outputTokens: 0, ...total.usage };
    for (const [name, count] of Object.entries(more.usage) as [keyof Usage, number?][]) {
      if (count !== undefined) sum.usage[name] = (sum.usage[name] ?? 0) + sign * count;
    }
  }
  return sum;
}

/** Input, output and cached tokens together. */
export function tokensOf({ usage }: Spend): number {
  return Object.values(usage ?? {}).reduce((sum, count) => sum + (count ?? 0), 0);
}

/** Small amounts keep up to four decimals. */
export function formatUsd(amount: number): string {
  return `$${amount < 1 ? amount.toFixed(4).replace(/0{1,2}$/, '') : amount.toFixed(2)}`;
}

// Not `toLocaleString`, which takes longer than writing a journal entry.
export const formatTokens = (count: number): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} tokens`;
