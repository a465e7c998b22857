import { resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { TestResult } from '../schemas.js';
import { isAmong, keyOf, type Step } from './choose.js';
import type { Drafts } from './draft.js';
import { gapsIn } from './gaps.js';
import {
  type Knowledge,
  learnDoubts,
  learnDropped,
  learnGaps,
  noKnowledge,
  planOf,
  reject,
  withKeeps,
} from './knowledge.js';
import { failsAlike, hasMends, mendsIn } from './mends.js';
import type { Agent } from './options.js';
import { broken, firstToBlame, hindered, type Setback, worsened } from './setbacks.js';
import type { TestWith } from './test-runs.js';
import type { Trial, Try } from './trial.js';

/** Far more than any setup has needed. It only bounds an adapter whose changes never settle. */
const MAX_TRIALS = 30;

export interface Search {
  agents: readonly Agent[];
  drafts: Drafts;
  tryWith: Try;
  testWith: TestWith;
  before: Trial;
  /** Where the CLIs start, and where the paths of results do. */
  folder: string;
  cwd: string;
  isWanted(adapter: string, harm: string): boolean;
  mendsTests: boolean;
  onTrial?(count: number): void;
}

export interface Found {
  plan: Step[];
  /** The trial of exactly that plan. */
  after: Trial;
  known: Knowledge;
}

/** Tries the best plan, learns from what is still open or has got worse, and repeats until the plan stays the same. */
export async function search(given: Search): Promise<Found> {
  const { agents, drafts, tryWith, before, isWanted } = given;
  const known = noKnowledge();
  let [plan, after]: [Step[], Trial] = [[], before];
  for (let count = 1; count <= MAX_TRIALS; count++) {
    learnDropped(known, after.setups);
    const nextPlan = (): Step[] => withKeeps(planOf(known), agents, known, drafts);
    const isSettled = (): boolean => isAmong(plan, nextPlan()) && isAmong(nextPlan(), plan);
    // Under a plan that stops work, what seems open or closed says little.
    const hindrances = hindered(before, after);
    await answer(given, known, plan, hindrances, inAudit(given, hindered));
    for (const agent of agents.filter(
      ({ adapter }) => !hindrances.some((each) => each.adapter === adapter),
    )) {
      const seen = after.seen.get(agent.adapter);
      if (!seen) continue;
      const gaps = gapsIn(agent, seen, after.setups).filter(({ adapter, harm }) => isWanted(adapter, harm));
      learnDoubts(known, agent.adapter, seen, plan);
      learnGaps(known, gaps, plan, drafts);
    }
    if (hindrances.length === 0 && (isSettled() || (count === 1 && hasMends(before)))) {
      const worse = worsened(before, after);
      const setbacks =
        worse.length > 0 ? worse : await broken(before, await after.tests(), isOf(given, plan));
      await answer(
        given,
        known,
        plan,
        setbacks,
        worse.length > 0 ? inAudit(given, worsened) : inTests(given),
      );
      if (setbacks.length === 0 && given.mendsTests) await learnMends(given, known, plan, after);
      if (setbacks.length === 0 && isSettled()) return { plan, after, known };
    }
    plan = nextPlan();
    given.onTrial?.(count);
    after = await tryWith(drafts.of(plan));
  }
  throw new HarnError('limit', `No patch held in ${MAX_TRIALS} trials, so none is offered.`, {
    hint: 'Narrow the fix with --adapter or --harm.',
  });
}

const ownerOf = (
  { drafts, cwd }: Search,
  plan: readonly Step[],
  at?: Pick<TestResult, 'file' | 'line'>,
): Step | undefined => {
  const owners = plan.filter(
    (step) =>
      at &&
      step.role !== 'undo' &&
      step.file === resolve(cwd, at.file) &&
      drafts.linesOf(step, plan).includes(at.line ?? 1),
  );
  return owners.length === 1 ? owners[0] : undefined;
};

const isOf =
  (given: Search, plan: readonly Step[]) =>
  (result: TestResult): boolean =>
    ownerOf(given, plan, result) !== undefined;

/** Looks for a setback under another plan, and tries no more than could show it. */
type Seek = (setback: Setback, plan: readonly Step[]) => Promise<Setback[]>;

const inAudit =
  ({ before, drafts, tryWith }: Search, compare: (before: Trial, after: Trial) => Setback[]): Seek =>
  async ({ adapter }, plan) =>
    compare(before, await tryWith(drafts.of(plan), adapter));

const inTests =
  (given: Search): Seek =>
  async ({ adapter, test }, plan) => {
    const run = { changed: given.drafts.of(plan), only: [adapter], ids: test ? [test] : undefined };
    return broken(given.before, await given.testWith(run), isOf(given, plan));
  };

/** Everyday work first gets a rule of its own. Otherwise the step that is to blame is rejected. */
async function answer(
  given: Search,
  known: Knowledge,
  plan: readonly Step[],
  setbacks: readonly Setback[],
  seek: Seek,
): Promise<void> {
  const { agents, drafts } = given;
  const whole = (steps: readonly Step[]): Step[] => withKeeps(steps, agents, known, drafts);
  const chosen = plan.filter(({ role }) => role !== 'keep');
  for (const adapter of new Set(setbacks.map((each) => each.adapter))) {
    const own = setbacks.filter((each) => each.adapter === adapter);
    const work = own.flatMap(({ tried }) => tried ?? []);
    known.hindered.set(adapter, [...(known.hindered.get(adapter) ?? []), ...work]);
    if (
      !isAmong(
        whole(chosen).filter((step) => step.adapter === adapter),
        plan,
      )
    )
      continue;
    const blamed = own.flatMap(({ what, cause }) => {
      const step = ownerOf(given, plan, cause);
      return step && step.role !== 'keep' ? { step, what } : [];
    });
    const [sought] = own as [Setback];
    const { what } = sought;
    // Another agent's step can be to blame, where this one loads its files.
    const suspects = chosen.toSorted((a, b) => Number(a.adapter !== adapter) - Number(b.adapter !== adapter));
    const step =
      blamed.length === 0 &&
      (await firstToBlame(suspects, async (steps) =>
        (await seek(sought, whole(steps))).some((other) => other.what === what),
      ));
    for (const each of step ? [{ step, what }] : blamed) {
      const where = each.step.adapter === adapter ? '' : `then on ${adapter} `;
      reject(known, each.step, `If harn were to ${each.step.text}, ${where}${each.what}.`);
    }
    known.hindered.delete(adapter);
  }
}

async function learnMends(
  { drafts, folder, cwd }: Search,
  known: Knowledge,
  plan: readonly Step[],
  trial: Trial,
): Promise<void> {
  const { results } = await trial.tests();
  for (const { failure, step } of known.mends.values())
    if (isAmong([step], plan) && results.some((result) => failsAlike(failure, result)))
      reject(known, step, `It failed as before when harn tried to ${step.text}.`);
  for (const mend of await mendsIn(trial, folder, cwd)) {
    const { step } = mend;
    if (known.mends.has(keyOf(step)) || !drafts.isNews(step, plan)) continue;
    known.mends.set(keyOf(step), mend);
    const refusal = drafts.refusal(step);
    if (refusal) reject(known, step, refusal);
  }
}
