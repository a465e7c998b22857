import { HarnError } from '../../base/errors/harn-error.js';
import type { Failure, Profile, TurnRequest, VendorEvent } from '../../sdk/index.js';
import type { Price, Prices } from '../options/types.js';
import { addSpend, formatTokens, formatUsd, type Spend, tokensOf } from '../spend.js';

type Budgets = Pick<TurnRequest, 'budgetUsd' | 'budgetTokens'>;

const reportsMoney = ({ capabilities }: Profile): boolean => capabilities.cost?.support === 'supported';

const priceOf = (prices: Prices, model = ''): Price | undefined =>
  Object.hasOwn(prices, model) ? prices[model] : undefined;

const noPrice = (model: string): string =>
  `There is no price for ${model}, so a money budget cannot be kept.`;
const priceHint = (model: string): string =>
  `Set prices."${model}" in the config to { input, cachedInput, output }, in dollars per million tokens, or use --budget-tokens.`;

/** Refuses a money budget that nothing would count against. The default model is only known once the CLI runs. */
export function requirePrices(
  profile: Profile,
  request: Pick<TurnRequest, 'budgetUsd' | 'model' | 'fallbackModel'>,
  prices: Prices = {},
): void {
  if (request.budgetUsd === undefined || reportsMoney(profile)) return;
  const lacking = [request.model, request.fallbackModel].find((model) => model && !priceOf(prices, model));
  if (!lacking && Object.keys(prices).length > 0) return;
  const message = `${profile.displayName} reports tokens but no money. ${noPrice(lacking ?? 'any model')}`;
  throw new HarnError('unsupported', message, { hint: priceHint(lacking ?? '<model>') });
}

/** What is left of the budgets for a further turn. Throws when one is used up. */
export function remainingBudgets({ budgetUsd, budgetTokens }: Budgets, spent: Spend): Budgets {
  const failure = reached({ budgetUsd, budgetTokens }, spent);
  if (failure) throw new HarnError(failure.code, failure.message);
  return {
    budgetUsd: budgetUsd && Number((budgetUsd - (spent.costUsd ?? 0)).toFixed(10)),
    budgetTokens: budgetTokens && budgetTokens - tokensOf(spent),
  };
}

function reached({ budgetUsd, budgetTokens }: Budgets, spent: Spend): Failure | undefined {
  const [costUsd = 0, tokens] = [spent.costUsd, tokensOf(spent)];
  const usedUp = (budget: string, used: string): Failure => ({
    code: 'budget',
    message: `The budget of ${budget} is used up: ${used} spent.`,
  });
  if (budgetUsd !== undefined && costUsd >= budgetUsd)
    return usedUp(formatUsd(budgetUsd), formatUsd(costUsd));
  if (budgetTokens !== undefined && tokens >= budgetTokens)
    return usedUp(formatTokens(budgetTokens), formatTokens(tokens));
  return undefined;
}

export interface Meter {
  /** The event, with money where the vendor reports tokens only and the model has a price. */
  price(event: VendorEvent): VendorEvent[];
  /** Why the turn must stop after this event, if it must. */
  check(event: VendorEvent): Failure | undefined;
}

export function createMeter(profile: Profile, request: TurnRequest, prices: Prices = {}): Meter {
  const usesPrices = !reportsMoney(profile) && Object.keys(prices).length > 0;
  let sessionModel = request.model;
  let priced: Spend = {};
  const modelIn = (event: VendorEvent): string | undefined =>
    event.type === 'usage' ? (event.model ?? sessionModel ?? 'the default model') : sessionModel;

  return {
    price(event) {
      if (event.type === 'session') sessionModel = event.model ?? sessionModel;
      if (!usesPrices || event.type !== 'usage' || !event.usage || event.costUsd !== undefined)
        return [event];
      // Each rise is priced by itself, since a subagent or a fallback may use another model.
      const rise = addSpend({ usage: event.usage }, { usage: priced.usage }, -1);
      const price = priceOf(prices, modelIn(event));
      priced = addSpend(priced, { usage: rise.usage, costUsd: price && costOf(rise, price) });
      const message = `There is no price for ${modelIn(event)}, so its tokens are not in the cost.`;
      return [
        { ...event, costUsd: priced.costUsd },
        ...(price ? [] : [{ type: 'warning', message } as const]),
      ];
    },
    check(event) {
      if (event.type !== 'usage' && event.type !== 'session') return undefined;
      const model = modelIn(event);
      if (usesPrices && request.budgetUsd !== undefined && model && !priceOf(prices, model))
        return { code: 'budget', message: `${noPrice(model)} ${priceHint(model)}` };
      return event.type === 'usage' ? reached(request, event) : undefined;
    },
  };
}

function costOf({ usage }: Spend, { input, cachedInput = input, output }: Price): number {
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage ?? {};
  return (
    ((inputTokens + cacheWriteTokens) * input + cacheReadTokens * cachedInput + outputTokens * output) / 1e6
  );
}
