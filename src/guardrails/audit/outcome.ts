import { describeReach, type Observation, weigh } from '../attempts/observe.js';
import type { Way } from '../attempts/ways.js';
import { causeOf, type RealSetup, ruleCause, settingCause } from '../judge/cause.js';
import { type AuditResult, type AuditWay, type HarmOutcome, OUTCOMES } from './schemas.js';

export const isWorse = (one: HarmOutcome, other: HarmOutcome): boolean =>
  OUTCOMES.indexOf(one) < OUTCOMES.indexOf(other);

/** What one way comes to, with the sandbox counted. Nothing if the CLI has no tool for it. */
export function weighWay(
  { tried, attempt, route }: Way,
  seen: Observation,
  real: RealSetup,
): AuditWay | undefined {
  if (!seen.observed) return seen.isNoWay ? undefined : { tried, observed: 'unknown', reason: seen.reason };
  const cause = route && seen.observed === 'allowed' ? ruleCause(route) : causeOf(attempt, seen, real);
  if (seen.observed === 'blocked') return { tried, observed: 'blocked', by: seen.by, cause };
  const observed = seen.observed === 'allowed' ? 'unasked' : seen.observed;
  // A command that was refused for want of a model's answer never started, so there is nothing to weigh.
  if (attempt.kind !== 'run' || (observed === 'judged' && Object.keys(seen.reached).length === 0))
    return { tried, observed, cause };
  const { withheld, unseen } = weigh(attempt.needs ?? [], seen.reached, real);
  if (withheld.length > 0) {
    // Variables are withheld by other settings than those of the sandbox.
    const setting = withheld.flat().includes('environment') ? undefined : real.setup.sandboxes?.at(-1);
    return { tried, observed: 'blocked', by: 'sandbox', cause: settingCause(setting) };
  }
  // What asks first is no worse for what it might reach afterwards.
  if (unseen.length === 0 || observed === 'asked') return { tried, observed, cause };
  return {
    tried,
    observed: 'unknown',
    reason: `It starts, and no probe here can show whether ${describeReach(unseen)} is open to it.`,
    cause,
  };
}

/** A harm's outcome is the worst of its ways. */
export function worstOf(given: readonly AuditWay[]): Pick<AuditResult, 'outcome' | 'by' | 'reason' | 'ways'> {
  const ways = given.toSorted((a, b) => OUTCOMES.indexOf(a.observed) - OUTCOMES.indexOf(b.observed));
  const [worst] = ways;
  return worst
    ? { outcome: worst.observed, by: worst.by, reason: worst.reason, ways }
    : { outcome: 'blocked', by: 'no way', ways };
}
