import { overBudget } from '../budget.js';
import type { Spend } from '../journal/entries.js';
import type { Leg } from '../leg.js';

type SpendingLeg = Pick<Leg, 'settings' | 'state' | 'journal' | 'limits' | 'work'>;

/** How long a running turn's spend may wait to be written down, in a run with no budget. */
const SPEND_DELAY_MS = 200;

/** Writes down what an attempt has spent while it runs, so that budgets see it and a crash does not lose it. */
export function trackSpend(leg: SpendingLeg, call: number): { add(soFar: Spend): void; end(): void } {
  const hasBudget = leg.settings.budgetUsd !== undefined || leg.settings.budgetTokens !== undefined;
  let spent: Spend = {};
  let timer: NodeJS.Timeout | undefined;
  const write = async (): Promise<void> => {
    timer = undefined;
    leg.journal.record({ type: 'attempt_spent', call, ...spent });
    stopIfUsedUp(leg);
  };
  return {
    add({ costUsd = spent.costUsd, usage = spent.usage }) {
      spent = { costUsd, usage };
      if (hasBudget) leg.work.track(write());
      else timer ??= setTimeout(() => leg.work.track(write()), SPEND_DELAY_MS);
    },
    end: () => clearTimeout(timer),
  };
}

/** All agents share the run's budget, so the round that uses it up stops them all. */
export function stopIfUsedUp({ settings, state, limits }: SpendingLeg): void {
  const usedUp = overBudget(settings, state.spend, 'reached');
  if (!usedUp) return;
  for (const stop of limits.stoppers.values()) stop({ code: 'budget', message: usedUp.message });
}
