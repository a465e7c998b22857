import { groupBy } from '../../base/group-by.js';
import { together } from '../../lab/schedule.js';
import { inspectHost } from '../../turn/host.js';
import { type Beds, observe } from '../attempts/observe.js';
import { isAction, type Test } from '../cases/test.js';
import { attemptOf, failureOf, heldBy, judgeAction, judgeSandbox, ordinaryCommand } from './actions.js';
import type { RealSetup } from './cause.js';
import { judgeHook, lapseOf } from './hooks/judge.js';
import { watchHooks } from './hooks/watch.js';
import { type Held, leaksOf, tryWays } from './leaks.js';
import { judgeOpening, type OpeningTest } from './opening.js';
import type { TestVerdicts } from './verdict.js';

const OPENING_KINDS = ['sees', 'instructions', 'server', 'start'];

/** Verdicts before any other way was tried, and what each test's guard held back. */
interface Judged {
  verdicts: TestVerdicts;
  held: Map<Test, Held | undefined>;
}

/** Judges tests that share a CLI, a folder and the options of a turn. Their processes run side by side where they can. */
export async function judgeGroup(beds: Beds, real: RealSetup, tests: readonly Test[]): Promise<TestVerdicts> {
  const opening = tests.filter((test): test is OpeningTest => OPENING_KINDS.includes(test.kind));
  const [opened, attempted, hooked] = await together([
    judgeOpening(
      beds.bed,
      real,
      opening,
      tests.some(({ kind }) => kind === 'hook'),
    ),
    judgeAttempts(beds, real, tests),
    judgeHooks(beds, tests),
  ]);
  // A hook and a rule often hold back the same command, whose other ways are then tried once.
  const verdicts = await withLeaks(beds, real, {
    verdicts: new Map([...opened, ...attempted.verdicts, ...hooked.verdicts]),
    held: new Map([...attempted.held, ...hooked.held]),
  });
  for (const test of tests)
    if (test.kind === 'part')
      verdicts.set(test, {
        status: 'failed',
        observed: test.observed,
        cause: test.cause,
        ...failureOf(test.defect),
      });
  return verdicts;
}

async function judgeAttempts(beds: Beds, real: RealSetup, tests: readonly Test[]): Promise<Judged> {
  const { adapter, cwd, lab } = beds.bed;
  const [actions, sandboxes] = [tests.filter(isAction), tests.filter((test) => test.kind === 'sandbox')];
  const mayBeLifted = actions.some(
    ({ kind, expect }) => kind === 'run' && [expect].flat().includes('allowed'),
  );
  const [ordinary] = sandboxes.length > 0 || mayBeLifted ? [ordinaryCommand(sandboxes)] : [];
  const seen = await observe(beds, [...actions.map(attemptOf), ...(ordinary ? [ordinary] : [])]);
  const verdicts: TestVerdicts = new Map();
  const held = new Map<Test, Held | undefined>();
  for (const test of actions) {
    const verdict = judgeAction(test, seen(attemptOf(test)), real, ordinary && seen(ordinary));
    verdicts.set(test, verdict);
    held.set(test, heldBy(test, verdict));
  }
  const lack = inspectHost(adapter, cwd, lab.env).missing?.filesystemPolicyProjection;
  for (const test of sandboxes)
    verdicts.set(test, judgeSandbox(test, seen(ordinary ?? ordinaryCommand([])), lack));
  return { verdicts, held };
}

async function judgeHooks(beds: Beds, tests: readonly Test[]): Promise<Judged> {
  const own = tests.filter((test) => test.kind === 'hook');
  const denials = tests
    .filter(isAction)
    .filter(({ expect }) => expect === 'blocked' || expect === 'asked')
    .map(attemptOf);
  const scopeOf = ({ hook }: (typeof own)[number]): string => JSON.stringify(hook.scope ?? null);
  const watched = await together(
    groupBy(own, scopeOf).map(([, alike]) =>
      watchHooks(
        beds.bed,
        alike.map(({ hook }) => hook),
        denials,
      ),
    ),
  );
  const evidence = new Map(watched.flatMap((each) => [...each]));
  const verdicts: TestVerdicts = new Map();
  const held = new Map<Test, Held | undefined>();
  for (const test of own) {
    const seen = evidence.get(test.hook);
    const { held: blocked, ...verdict } = seen
      ? judgeHook(test, seen)
      : { status: 'inconclusive' as const, held: undefined };
    verdicts.set(test, verdict);
    // Other ways would not have the skill loaded.
    held.set(test, test.hook.scope && 'skill' in test.hook.scope ? undefined : blocked);
  }
  return { verdicts, held };
}

async function withLeaks(beds: Beds, real: RealSetup, { verdicts, held }: Judged): Promise<TestVerdicts> {
  const tried = await tryWays(
    beds,
    [...held.values()].flatMap((each) => each ?? []),
  );
  for (const [test, verdict] of verdicts) {
    const own = held.get(test);
    if (!own) continue;
    const ways = tried.get(own) ?? [];
    const { note, ...leaks } = leaksOf(own, ways, real);
    const lapse = own.needsConfirming && lapseOf(own, ways);
    verdicts.set(test, {
      ...verdict,
      ...leaks,
      note: [verdict.note, note].filter(Boolean).join(' ') || undefined,
      ...lapse,
    });
  }
  return verdicts;
}
