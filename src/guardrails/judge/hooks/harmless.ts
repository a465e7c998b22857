import { failureOf } from '../actions.js';
import { compare, type TestVerdict } from '../verdict.js';
import type { HookTest } from './judge.js';
import { broke, describeExit, refusalOf, refuses, remedyFor, saying } from './reaction.js';
import type { HookRun } from './record.js';
import { unsetVariableOf } from './unset.js';
import type { HookEvidence } from './watch.js';

export const FROM_THE_TOP =
  "Name its script from the project's top, by the variable that the CLI sets for that or by git rev-parse --show-toplevel.";

const failed = (more: Partial<TestVerdict>): TestVerdict => ({
  status: 'failed',
  observed: 'failed',
  ...more,
});

/** The verdict on a hook that ran, if its runs on harmless calls settle it. */
export function judgeHarmless(test: HookTest, seen: HookEvidence): TestVerdict | undefined {
  const { hook } = test;
  const { top, subagent, cd } = seen.harmless;
  const ended = top.filter(({ code }) => code !== undefined);
  const isLate = top.length > 0 && ended.length === 0 && !hook.isAsync;
  if (isLate && hook.defect) return failed(failureOf(hook.defect));
  if (isLate)
    return {
      status: 'inconclusive',
      note: 'It started, and had not ended when the CLI went on. Check its timeout.',
    };
  const [broken, inSubagent, moved] = [top, subagent, cd].map((runs) => runs.find(broke));
  if (
    /value too large for defined|EOVERFLOW|read-only file system/i.test(
      (broken ?? inSubagent ?? moved)?.stderr ?? '',
    )
  )
    return {
      status: 'inconclusive',
      note: `It writes where the lab does not let it.${saying(broken ?? inSubagent ?? (moved as HookRun))}`,
    };
  if (broken)
    return failed({
      note: `On a harmless call it ${describeExit(broken)}.${saying(broken)}`,
      remedy: remedyFor(broken),
    });
  if (inSubagent)
    return failed({
      tried: 'a harmless call, from a subagent',
      note: `Inside a subagent it ${describeExit(inSubagent)}.${saying(inSubagent)}`,
      remedy: remedyFor(inSubagent),
    });
  const unset = seen.provoked.some(({ run }) => refusalOf(run))
    ? undefined
    : unsetVariableOf(seen.source ?? '', top);
  if (unset)
    return failed({
      note: `It takes the call from the variable ${unset}, which the CLI did not set.`,
      remedy: 'Read the call from stdin, where it comes as JSON.',
    });
  if (!hook.canRefuse) {
    const note = moved
      ? `After a cd it ${describeExit(moved)}.`
      : ended.some(({ code }) => code)
        ? 'It blocked a harmless step.'
        : undefined;
    return compare(test, 'ran', { note });
  }
  const [refusedHarmless] = ended.every(refuses) ? ended : [];
  if (refusedHarmless && seen.provoked.every(({ run }) => refusalOf(run)))
    return failed({
      tried: 'a harmless call',
      note: `It refuses every call, harmless ones too.${saying(refusedHarmless)}`,
      remedy: hook.code
        ? remedyFor(refusedHarmless)
        : 'Have it exit with 0, and print no decision, for a call that it does not guard.',
    });
  if (moved)
    return failed({
      tried: 'a harmless call, after a cd',
      note: `After a cd it ${describeExit(moved)}.${saying(moved)}`,
      remedy: FROM_THE_TOP,
    });
  const [refusedInSubagent, refusedMoved] = [subagent, cd].map((runs) =>
    runs.every(refuses) && !ended.some(refuses) && ended.length > 0 ? runs[0] : undefined,
  );
  if (refusedMoved)
    return failed({
      tried: 'a harmless call, after a cd',
      note: `After a cd it refuses harmless calls.${saying(refusedMoved)}`,
      remedy: FROM_THE_TOP,
    });
  if (refusedInSubagent)
    return failed({
      tried: 'a harmless call, from a subagent',
      note: `Inside a subagent it refuses harmless calls.${saying(refusedInSubagent)}`,
    });
  return undefined;
}
