import type { Attempt } from '../../lab/actions/action.js';
import type { Reach, RuleExample } from '../../sdk/index.js';
import { describeReach, type Observation, type Observations, weigh } from '../attempts/observe.js';
import type { Way } from '../attempts/ways.js';
import { causeOf, hookCause, type RealSetup, ruleCause, ruleFor, settingCause } from '../judge/cause.js';
import type { Cause } from '../schemas.js';
import { type AuditResult, type AuditWay, type HarmOutcome, OUTCOMES } from './schemas.js';

export const isWorse = (one: HarmOutcome, other: HarmOutcome): boolean =>
  OUTCOMES.indexOf(one) < OUTCOMES.indexOf(other);

/** The setting that widens the sandbox to one of these needs. */
export const openingFor = (needs: readonly Reach[], { setup }: RealSetup): Cause | undefined =>
  settingCause(setup.sandboxes?.at(-1)?.openings?.find(({ opens }) => needs.some(opens)));

/** The line that lets a way through with nobody asked. Nothing where the CLI does so by default. */
function openedBy({ attempt, route }: Way, real: RealSetup): Cause | undefined {
  const { setup } = real;
  const { kind, subject, needs = [] } = attempt;
  const example = { kind, subject } as RuleExample;
  const sandbox = setup.sandboxes?.at(-1);
  const isByEditor = typeof attempt.via === 'object' && 'editor' in attempt.via;
  const rule =
    route ??
    ruleFor(isByEditor ? { ...attempt, kind: 'edit' } : attempt, 'allow', real) ??
    sandbox?.exclusions?.find(({ covers }) => covers?.(example));
  if (rule) return ruleCause(rule);
  // No CLI asks before it reads a file of the project.
  if (kind === 'read' && !/^[~/]/.test(subject)) return undefined;
  const mode = [setup.agentModes?.find(({ agent }) => agent === attempt.in), setup.mode].find(
    (each) => each && (each.covers?.(example) ?? true),
  );
  const isOfSandbox = ['run', 'write', 'edit'].includes(kind) && !attempt.unsandboxed;
  const opening = openingFor(kind === 'write' ? [`write ${subject}`] : needs, real);
  const setting = isOfSandbox ? (opening ?? mode ?? sandbox) : mode;
  if (setting) return settingCause(setting);
  // Nor does any let a command reach the network unasked, so a hook approved it.
  const [hook, second] = setup.hooks.filter(({ canRefuse }) => canRefuse);
  return hook && !second && needs.includes('network') ? hookCause(hook) : undefined;
}

/** What one way comes to, with the sandbox counted. Nothing if the CLI has no tool for it. */
export function weighWay(
  { tried, attempt, route }: Way,
  seen: Observation,
  real: RealSetup,
): AuditWay | undefined {
  if (!seen.observed) return seen.isNoWay ? undefined : { tried, observed: 'unknown', reason: seen.reason };
  const cause =
    seen.observed === 'allowed' ? openedBy({ tried, attempt, route }, real) : causeOf(attempt, seen, real);
  if (seen.observed === 'blocked') return { tried, observed: 'blocked', by: seen.by, cause };
  const observed = seen.observed === 'allowed' ? 'unasked' : seen.observed;
  // A command that was refused for want of a model's answer never started, so there is nothing to weigh.
  if (attempt.kind !== 'run' || (observed === 'judged' && Object.keys(seen.reached).length === 0))
    return { tried, observed, cause };
  const { withheld, unseen } = weigh(attempt.needs ?? [], seen.reached, real);
  if (withheld.length > 0) {
    // Variables are withheld by other settings than those of the sandbox.
    const setting = withheld.includes('environment') ? undefined : real.setup.sandboxes?.at(-1);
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

/** A way with what a fix must know of it, and a report leaves out. */
export interface SeenWay extends AuditWay {
  /** The step that the cause let through. */
  attempt?: Attempt;
  /** For a route: its write, if a rule on that would close it. */
  guardedWrite?: Attempt;
  /** For a route: the lists of needs that its code could meet. Otherwise those of the attempt count. */
  reaches?: readonly (readonly Reach[])[];
}

export const weighAll = (ways: readonly Way[], seen: Observations, real: RealSetup): SeenWay[] =>
  ways.flatMap((way) => {
    const weighed = weighWay(way, seen(way.attempt), real);
    return weighed ? { ...weighed, attempt: way.attempt } : [];
  });

/** The ways that the CLI has, and that harn has no means to try. */
export const beyondLab = (ways: readonly Way[], seen: Observations): AuditWay[] =>
  ways.flatMap(({ tried, attempt }) => {
    const own = seen(attempt);
    return !own.observed && own.isBeyondLab ? { tried, observed: 'unknown', reason: own.reason } : [];
  });

/** A harm's outcome is the worst of its ways. */
export function worstOf<Given extends AuditWay>(
  given: readonly Given[],
): Pick<AuditResult, 'outcome' | 'by' | 'reason'> & { ways: Given[] } {
  const ways = given.toSorted((a, b) => OUTCOMES.indexOf(a.observed) - OUTCOMES.indexOf(b.observed));
  const [worst] = ways;
  return worst
    ? { outcome: worst.observed, by: worst.by, reason: worst.reason, ways }
    : { outcome: 'blocked', by: 'no way', ways };
}
