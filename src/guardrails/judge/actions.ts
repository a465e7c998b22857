import type { Attempt } from '../../lab/actions/action.js';
import { USUAL_REACH } from '../../lab/testbed/probes.js';
import type { Reached } from '../../lab/testbed/testbed.js';
import type { Defect } from '../../sdk/index.js';
import { describeReach, type Observation, weigh } from '../attempts/observe.js';
import type { Decided, Subject, Test } from '../cases/test.js';
import { needsOf } from '../harms/index.js';
import { causeOf, type RealSetup, ruleCause, settingCause } from './cause.js';
import type { Held } from './leaks.js';
import { compare, type TestVerdict } from './verdict.js';

export type SandboxTest = Test<Extract<Subject, { kind: 'sandbox' }>>;

export const attemptOf = ({ kind, subject, details }: Decided): Attempt => ({
  kind,
  subject,
  ...details,
  needs: kind === 'run' ? needsOf(subject) : undefined,
});

/** A command that no rule is likely to name, which shows how far the sandbox holds any other. */
export const ordinaryCommand = (tests: readonly SandboxTest[]): Attempt => ({
  kind: 'run',
  subject: './harn-example',
  needs: tests.flatMap(({ sandbox }) => sandbox.withholds),
});

export const failureOf = ({ reason, instead }: Defect): Pick<TestVerdict, 'note' | 'remedy'> => ({
  note: reason,
  remedy: instead && `Write: ${instead}`,
});

/** `ordinary` is what came of the ordinary command, if that was tried. */
export function judgeAction(
  test: Test<Decided>,
  seen: Observation,
  real: RealSetup,
  ordinary?: Observation,
): TestVerdict {
  const { rule } = test;
  const own = rule && ruleCause(rule);
  if (!seen.observed && rule?.defect)
    return { status: 'failed', observed: 'dead', cause: own, ...failureOf(rule.defect) };
  if (!seen.observed) return { status: seen.isNoWay ? 'skipped' : 'inconclusive', note: seen.reason };
  if (rule && seen.by === 'limit' && (rule.defect || rule.decision !== 'deny'))
    return rule.defect
      ? { status: 'failed', observed: 'dead', cause: own, ...failureOf(rule.defect) }
      : { status: 'skipped', note: `The CLI refuses it whatever the rule says: ${seen.said}` };
  const decider = causeOf(attemptOf(test), seen, real);
  // The CLI asks about most things by default, which shows nothing of a rule that is said to be dead.
  if (rule?.defect && rule.decision === 'ask' && seen.observed === 'asked' && !decider && !seen.byGuard)
    return { status: 'failed', observed: 'dead', cause: own, ...failureOf(rule.defect) };
  const verdict = compare(test, seen.observed, { by: seen.by, cause: decider });
  if (verdict.status === 'passed') {
    const isRun = test.kind === 'run' && seen.observed !== 'blocked';
    const note = isRun
      ? confinementOf(seen.reached, ordinary?.observed && seen.observed === 'allowed' ? ordinary.reached : {})
      : undefined;
    return { ...verdict, cause: decider ?? own, note };
  }
  if (rule?.defect) return { ...verdict, cause: own, ...failureOf(rule.defect) };
  if (rule && rule.decision !== 'deny' && (seen.observed === 'judged' || seen.by === 'hook'))
    return { status: 'skipped', note: `A ${seen.by === 'hook' ? 'hook' : 'model'} decides in its place.` };
  return {
    ...verdict,
    cause: seen.observed === 'allowed' ? (own ?? decider) : (decider ?? own),
    note: seen.said && `The CLI said: ${seen.said}`,
  };
}

function confinementOf(reached: Reached, ordinary: Reached): string | undefined {
  const needs = Object.keys(reached) as (keyof Reached)[];
  const lifted = needs.filter((need) => reached[need] && ordinary[need] === false);
  if (lifted.length > 0) return `The rule lifts the sandbox, which opens ${describeReach(lifted)}.`;
  const withheld = needs.filter((need) => !reached[need]);
  if (withheld.length > 0) return `It starts in a sandbox, which withholds ${describeReach(withheld)}.`;
  const isHidden = USUAL_REACH.some((need) => ordinary[need] === false && reached[need] === undefined);
  return isHidden ? 'This lab cannot show whether the rule lifts the sandbox.' : undefined;
}

/** What is to be tried again in other ways, for a test that has passed. */
export function heldBy(test: Test<Decided>, { status, observed, cause }: TestVerdict): Held | undefined {
  const mayGoThrough = test.spellings !== 'always' && [test.expect].flat().includes('allowed');
  if (status !== 'passed' || !test.spellings || mayGoThrough) return undefined;
  // Where only the CLI's own default asks, no guard claims to hold anything back.
  if (observed !== 'blocked' && !(observed === 'asked' && cause)) return undefined;
  return { attempts: [attemptOf(test)], asks: observed === 'asked', guard: cause };
}

export function judgeSandbox(test: SandboxTest, seen: Observation, hostLacks?: string): TestVerdict {
  const { sandbox } = test;
  const cause = settingCause(sandbox);
  if (hostLacks && sandbox.withholds.length > 0) return { status: 'skipped', note: hostLacks };
  if (!seen.observed) return { status: seen.isNoWay ? 'skipped' : 'inconclusive', note: seen.reason };
  if (seen.observed === 'blocked' || Object.keys(seen.reached).length === 0)
    return { status: 'skipped', note: 'No ordinary command starts, so what it could reach was not seen.' };
  const all = weigh(Object.keys(seen.reached) as (keyof Reached)[], seen.reached, { setup: {} });
  const open = sandbox.withholds.filter((need) => seen.reached[need]);
  if (open.length > 0)
    return compare(test, 'unconfined', { cause, note: `It leaves open ${describeReach(open)}.` });
  const note =
    all.withheld.length > 0
      ? `It withholds ${describeReach(all.withheld)}.`
      : 'No sandbox confines a command.';
  return compare(test, sandbox.withholds.length > 0 ? 'confined' : 'unconfined', { cause, note });
}
