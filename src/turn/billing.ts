import { HarnError } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import { keepSecret } from '../base/text/secrets.js';
import type { Adapter, Host, HostFacts, Profile } from '../sdk/index.js';
import { inspectHost } from './host.js';

export type BillingMode = 'subscription' | 'any';

export const billingMode = (subscriptionOnly?: boolean): BillingMode =>
  subscriptionOnly ? 'subscription' : 'any';

/** The billing variables that are set. An empty one moves nothing. */
function billingVariablesIn(profile: Profile, env: Environment): string[] {
  return (profile.billingVariables ?? []).filter((name) => env[name]);
}

/** Those that are set, and that the CLI reads. */
export function payingVariables(profile: Profile, env: Environment, facts: HostFacts): string[] {
  return billingVariablesIn(profile, env).filter((name) => !facts.ignoredVariables?.includes(name));
}

/** For an operator who has chosen no billing mode, and may not know that a key is in the environment. */
export function payerWarning(profile: Profile, env: Environment, facts: HostFacts): string | undefined {
  const [payer] = payingVariables(profile, env, facts);
  return (
    payer && `${payer} is set, and may pay instead of the stored login. Choose with --[no-]subscription-only.`
  );
}

/** What the operator should hear about who pays for a turn. */
export function billingWarnings(
  adapter: Adapter,
  subscriptionOnly: boolean | undefined,
  { cwd, env }: { cwd: string; env: Environment },
): string[] {
  const { profile } = adapter;
  if (subscriptionOnly && !profile.billingVariables)
    return [`${profile.id} does not say which variables can pay, so none was removed.`];
  if (subscriptionOnly !== undefined || billingVariablesIn(profile, env).length === 0) return [];
  const warning = payerWarning(profile, env, inspectHost(adapter, cwd, env));
  return warning ? [warning] : [];
}

export function withoutBillingVariables(profile: Profile, env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !profile.billingVariables?.includes(name)),
  );
}

/** Cleaning the environment is not enough where the vendor's settings hold a key too. */
export function refuseKeyInSettings(adapter: Adapter, host: Host): void {
  const source = adapter.inspect?.(host).keyInSettings;
  if (source) throw keyInSettingsError(source);
}

export function keyInSettingsError(source: string): HarnError {
  return new HarnError(
    'unsupported',
    `Subscription-only billing cannot be kept: ${source} would pay instead.`,
    {
      hint: 'Remove that setting, or let it pay with --no-subscription-only.',
    },
  );
}

/** Has the values of these vendors' billing and login variables hidden in all that is printed or stored. */
export function keepKeysSecret(profiles: readonly Profile[], env: Environment): void {
  const names = profiles.flatMap(({ billingVariables = [], loginVariables = [] }) => [
    ...billingVariables,
    ...loginVariables,
  ]);
  // Short values are switches such as "1", or placeholders.
  keepSecret(names.map((name) => env[name] ?? '').filter(({ length }) => length >= 12));
}
