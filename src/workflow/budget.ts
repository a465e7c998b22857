import { HarnError } from '../base/errors/harn-error.js';
import type { Adapter, Profile } from '../sdk/index.js';
import type { TurnOptions } from '../turn/options/types.js';
import { remainingBudgets, requirePrices } from '../turn/running/budget.js';
import { formatTokens, formatUsd, tokensOf } from '../turn/spend.js';
import type { RunSettings, Spend } from './journal/entries.js';

type Budgets = Pick<RunSettings, 'budgetUsd' | 'budgetTokens'>;

/** A budget that nothing counts against would be a false promise. */
export function requireMeter(
  { budgetUsd, budgetTokens }: Budgets,
  profile: Profile,
  { prices, model, fallbackModel }: Pick<TurnOptions, 'prices' | 'model' | 'fallbackModel'>,
): void {
  const { id, capabilities } = profile;
  const support = capabilities.cost?.support;
  if (support === 'partial') requirePrices(profile, { budgetUsd, model, fallbackModel }, prices);
  if (support === 'supported' || support === 'partial') return;
  if (budgetUsd === undefined && budgetTokens === undefined) return;
  const lack = budgetUsd === undefined ? 'no tokens, so a token budget' : 'no cost, so a money budget';
  throw new HarnError('unsupported', `The ${id} adapter reports ${lack} cannot be kept.`, {
    hint: 'Limit the run with --max-agents instead.',
  });
}

/**
 * A turn's own budgets, lowered to what the run has left. A vendor with a cap of its own then stops by itself, even
 * if harn has been killed. What other agents spend meanwhile is for the run to count.
 */
export function budgetsWithin(run: Budgets, spend: Spend, turn: Budgets, { features }: Adapter): Budgets {
  const left = remainingBudgets(run, spend);
  const lower = (name: keyof Budgets): number | undefined =>
    left[name] && features.includes(name) ? Math.min(left[name], turn[name] ?? Infinity) : turn[name];
  return { budgetUsd: lower('budgetUsd'), budgetTokens: lower('budgetTokens') };
}

/** For a turn that answered without the figure that its adapter claims to report. */
export function unmeteredTurn(budgets: Budgets, adapter: string, turn: Spend): HarnError | undefined {
  const lacking = (figure: string, flag: string): HarnError =>
    new HarnError('budget', `A turn of ${adapter} reported no ${figure}, so the budget cannot be kept.`, {
      hint: `Start a run with ${flag} instead.`,
    });
  if (budgets.budgetUsd !== undefined && turn.costUsd === undefined)
    return lacking('cost', '--budget-tokens');
  return budgets.budgetTokens !== undefined && !turn.usage ? lacking('tokens', '--max-agents') : undefined;
}

/** A budget that is `reached` starts no more agents. One that is `passed` fails the run. */
export function overBudget(
  budgets: Budgets,
  spend: Spend,
  when: 'reached' | 'passed',
): HarnError | undefined {
  const meters = [
    { flag: '--budget-usd', budget: budgets.budgetUsd, spent: spend.costUsd ?? 0, format: formatUsd },
    { flag: '--budget-tokens', budget: budgets.budgetTokens, spent: tokensOf(spend), format: formatTokens },
  ];
  for (const { flag, budget, spent, format } of meters) {
    if (budget === undefined || spent < budget || (spent === budget && when === 'passed')) continue;
    return new HarnError('budget', `The budget of ${format(budget)} is used up: ${format(spent)} spent.`, {
      hint: `Resume with a higher ${flag}.`,
    });
  }
  return undefined;
}
