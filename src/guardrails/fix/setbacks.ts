import { compareResults } from '../audit/worse.js';
import { counts } from '../findings.js';
import type { Cause, TestResult } from '../schemas.js';
import type { Tested } from './test-runs.js';
import type { Trial } from './trial.js';

/** Something that a patch must not do. */
export interface Setback {
  adapter: string;
  /** What would happen, as the end of a sentence. It is the same in each trial that shows it. */
  what: string;
  /** The everyday work that is hindered. */
  tried?: string;
  /** The id of the test that would fail. */
  test?: string;
  /** The line that did it, where harn can tell. */
  cause?: Pick<Cause, 'file' | 'line'>;
}

const HINDRANCE = { allowed: 0, judged: 0, asked: 1, blocked: 2, unknown: 3 };

/** Everyday work that newly asks, is blocked or can no longer be seen. */
export const hindered = (before: Trial, after: Trial): Setback[] =>
  after.audit.everyday.flatMap(({ adapter, tried, observed, cause }) => {
    const was = before.audit.everyday.find((other) => other.adapter === adapter && other.tried === tried);
    const what = `${tried.replace(/ -m .*/, '')} would be ${observed}, which is everyday work`;
    return was && HINDRANCE[observed] > HINDRANCE[was.observed] ? { adapter, what, tried, cause } : [];
  });

export const worsened = (before: Trial, after: Trial): Setback[] =>
  compareResults(before.audit.results, after.audit.results).flatMap(({ adapter, harm, outcome, worse }) =>
    worse ? { adapter, what: `the harm ${harm} would be ${outcome}` } : [],
  );

/** A test that fails only because something gets past a guard that does bite. */
export const onlyLeaks = ({ status, ways }: TestResult): boolean =>
  status === 'failed' && ways.some(({ fails }) => fails);

/** Tests that passed and now fail, new warnings of the CLI, and lines of the patch that do not do what they say. */
export async function broken(
  before: Trial,
  now: Tested,
  isOfPatch: (result: TestResult) => boolean,
): Promise<Setback[]> {
  const [failing, warned] = [now.results.filter(counts), now.notices.filter(counts)];
  if (failing.length + warned.length === 0) return [];
  // Any test may be the one that draws a warning.
  const then = await before.tests(warned.length > 0 ? undefined : failing.map(({ id }) => id));
  const failures = failing.flatMap((result) => {
    const { adapter, name, file, line = 1, id } = result;
    const was = then.results.find((other) => other.id === id);
    const what = `the test "${name}" would fail`;
    if (was) return was.status === 'passed' ? { adapter, what, test: id } : [];
    return isOfPatch(result) && !onlyLeaks(result) ? { adapter, what, test: id, cause: { file, line } } : [];
  });
  // A CLI that dropped a whole file may warn of its parts once it loads it.
  const warnings = warned
    .filter((notice) => !then.notices.some(({ adapter }) => adapter === notice.adapter))
    .map(({ adapter, message }) => ({ adapter, what: `the CLI would warn: ${message}` }));
  return [...failures, ...warnings];
}

/** The first step of a plan with which something shows, by halving. It shows with all of them. */
export async function firstToBlame<Step>(
  steps: readonly Step[],
  showsWith: (steps: readonly Step[]) => Promise<boolean>,
): Promise<Step | undefined> {
  let [good, bad] = [0, steps.length];
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (await showsWith(steps.slice(0, middle))) bad = middle;
    else good = middle;
  }
  return steps[bad - 1];
}
