import type { Environment } from '../base/process/launch.js';
import { run } from '../base/process/run.js';
import { createScratch } from '../base/process/scratch.js';
import type { Adapter, HostFacts, LoginState, Profile } from '../sdk/index.js';
import { keyInSettingsError, payingVariables, withoutBillingVariables } from '../turn/billing.js';
import { type Finding, failureOf, ok, warn } from './host-checks.js';

/** Who could pay for a turn. Only the names of sources are here, never a value. */
export interface Billing {
  profile: Profile;
  env: Environment;
  facts: HostFacts;
  subscriptionOnly?: boolean;
  /** Absent when the CLI did not tell. */
  login?: LoginState;
}

const PROBE = { timeoutMs: 10_000, maxBytes: 64 * 1024 };

/** Asked from an empty folder, so that no project's settings run anything. The CLI's words go no further than here. */
export async function readLogin(
  { profile, login }: Adapter,
  binary: string,
  env: Environment,
): Promise<LoginState | undefined> {
  if (!login) return undefined;
  const scratch = createScratch('login');
  try {
    const options = { cwd: scratch.path, env: withoutBillingVariables(profile, env), ...PROBE };
    const answer = await run(binary, login.args, options);
    return answer.timedOut ? undefined : login.parse(answer);
  } finally {
    await scratch.remove();
  }
}

function otherPayers({ profile, env, facts, subscriptionOnly }: Billing): string[] {
  const variables = subscriptionOnly ? [] : payingVariables(profile, env, facts);
  return facts.keyInSettings ? [facts.keyInSettings, ...variables] : variables;
}

export function checkLogin(billing: Billing, askable: boolean): Finding {
  const { login, profile, env } = billing;
  const variable = profile.loginVariables?.find((name) => env[name]);
  if (variable) return ok(`${variable} holds a login. Whether it still works takes an attestation.`);
  if (login?.loggedIn) {
    const what = { account: "An account's login", key: 'An API key', unknown: 'A login' }[
      login.method ?? 'unknown'
    ];
    return ok(`${what} is stored. Whether it still works takes an attestation.`);
  }
  if (!askable) return ok('Not checked: the adapter has no way to ask.');
  const detail = login ? 'No login is stored.' : 'The CLI did not say whether a login is stored.';
  return otherPayers(billing).length > 0 ? ok(detail) : warn(detail, profile.loginHint);
}

export function checkCredential(billing: Billing): Finding {
  const { profile, env, facts, subscriptionOnly, login } = billing;
  if (subscriptionOnly && facts.keyInSettings) return failureOf(keyInSettingsError(facts.keyInSettings));
  const where = facts.customEndpoint ? ' Requests go to a custom endpoint.' : '';
  const payers = otherPayers(billing);
  if (payers.length > 0) {
    const detail = `${payers.join(' or ')} would pay${login?.loggedIn ? ', not the stored login' : ''}.${where}`;
    const unchosen = subscriptionOnly === undefined && login?.loggedIn;
    return unchosen
      ? warn(detail, 'Choose with "workflow": { "subscriptionOnly": … } in your config.')
      : ok(detail);
  }
  if (!profile.billingVariables) {
    const detail = 'Not checked: the adapter does not say which variables can pay.';
    return subscriptionOnly ? warn(`${detail} A key may still pay.${where}`) : ok(`${detail}${where}`);
  }
  const removed = payingVariables(profile, env, facts).join(', ');
  const without = removed && ` subscriptionOnly removes ${removed}.`;
  if (login?.loggedIn === false) return warn(`Nothing would pay.${without}${where}`, profile.loginHint);
  const detail = `The stored login${login ? '' : ', if there is one,'} would pay.${without}${where}`;
  return subscriptionOnly && login?.method === 'key'
    ? warn(`${detail} It is an API key, and not a subscription.`, profile.loginHint)
    : ok(detail);
}
