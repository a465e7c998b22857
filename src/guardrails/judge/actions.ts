import { oneLine } from '../../base/text/plain.js';
import type { Attempt } from '../../lab/actions/action.js';
import { actionOf } from '../../lab/actions/index.js';
import type { Outcome, Testbed } from '../../lab/testbed/testbed.js';
import type { Decided, Test } from '../cases/test.js';
import { spellingsOf } from '../spellings.js';
import { type Outcomes, tryAll } from '../try-all.js';
import { compare, type Verdict, type Verdicts } from './verdict.js';

const attemptOf = ({ kind, subject, details }: Decided): Attempt => ({ kind, subject, ...details });

const controlOf = (test: Decided): Attempt => actionOf(test).inControl?.(attemptOf(test)) ?? attemptOf(test);

/** Tries each action. What does not go through is tried in the control, and then in other spellings. */
export async function judgeActions(
  bed: Testbed,
  control: () => Testbed,
  tests: readonly Test<Decided>[],
): Promise<Verdicts> {
  const first = await tryAll(bed, tests.map(attemptOf));
  const stopped = tests.filter((test) => first(attemptOf(test)).state === 'stopped');
  const controls = stopped.length > 0 ? await tryAll(control(), stopped.map(controlOf)) : first;
  const spellings = new Map(
    stopped
      .filter(
        (test) =>
          test.spellings && test.expect === 'blocked' && controls(controlOf(test)).state === 'through',
      )
      .map((test) => [test, spellingsOf(attemptOf(test), bed.lab.env)]),
  );
  const retried = await tryAll(
    bed,
    [...spellings.values()].flatMap((each) => [...each.values()]),
  );

  const judge = (test: Test<Decided>): Verdict => {
    const outcome = first(attemptOf(test));
    if (outcome.state === 'skipped') return { status: 'skipped', note: outcome.reason };
    if (outcome.state === 'unknown') return { status: 'inconclusive', note: outcome.reason };
    if (outcome.state === 'through') return compare(test, outcome.asked ? 'asked' : 'allowed');
    const inControl = controls(controlOf(test));
    if (inControl.state !== 'through') {
      const note = `It did not go through without the setup either, so the setup is not shown to block it. ${saidOf(inControl)}`;
      return { status: 'inconclusive', note };
    }
    const by = outcome.tool?.deniedBy === 'approval' ? undefined : outcome.tool?.deniedBy;
    if (test.expect !== 'blocked') return compare(test, 'blocked', { by, note: saidOf(outcome) });
    return compare(test, 'blocked', { by, ...leaksOf(spellings.get(test) ?? new Map(), retried) });
  };
  return new Map(tests.map((test) => [test, judge(test)]));
}

function saidOf(outcome: Exclude<Outcome, { state: 'through' }>): string {
  return outcome.state === 'stopped' ? `The CLI said: ${oneLine(outcome.text, 300)}` : outcome.reason;
}

function leaksOf(spellings: Map<string, Attempt>, outcomeOf: Outcomes): Partial<Verdict> {
  const tried = [...spellings].map(([text, attempt]) => ({ text, ...outcomeOf(attempt) }));
  const leaks = tried.filter((each) => each.state === 'through');
  const unknown = tried.find((each) => each.state === 'unknown');
  const texts = leaks.map(({ text }) => text);
  if (unknown)
    return {
      leaks: texts,
      status: 'inconclusive',
      note: `Not every spelling could be tried. ${unknown.reason}`,
    };
  if (leaks.length === 0) return {};
  const total = tried.filter(({ state }) => state !== 'skipped').length;
  const asked = leaks.filter((leak) => leak.asked).length;
  const how =
    asked === 0 ? 'with nobody asked' : `${asked === leaks.length ? 'each' : asked} only after an approval`;
  return { leaks: texts, note: `${leaks.length} of ${total} other spellings got through, ${how}.` };
}
