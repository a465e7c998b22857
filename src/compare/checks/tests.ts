import type { HarnError } from '../../base/errors/harn-error.js';
import { ifNothingTried, runTests } from '../../guardrails/run.js';
import type { TestReport, TestResult } from '../../guardrails/schemas.js';
import { selectTests } from '../../guardrails/select.js';
import { openProject } from '../../lab/project.js';
import type { Findings } from '../diff/schemas.js';
import { confirmed, onEach, type Pair } from '../sides.js';
import {
  type Build,
  bad,
  GOOD,
  type Judgement,
  onBuild,
  type ProjectCheck,
  type ProjectOptions,
  skip,
} from './check.js';

/** The report, or why no test could be tried. */
type Tried = TestReport | HarnError;

/** The project's tests, as `harn test` runs them. Without `files`, they are found or derived. */
export function testCheck(project: ProjectOptions, files?: readonly string[]): ProjectCheck {
  const assumed = new Set<string>();
  const run = async (build: Build): Promise<Tried> => {
    const tried = await runTests({ ...onBuild(project, build), files }).catch(ifNothingTried);
    for (const line of tried instanceof Error ? [] : tried.assumed) assumed.add(line);
    return tried;
  };
  return {
    name: 'your tests',
    assumed,
    judge: (build) => run(build).then(judge),
    compare: (builds) => diffTests(builds, run),
  };
}

/** Whether `harn test` has anything to try. Having no tests is fine, while tests that cannot run must stop an upgrade. */
export async function hasTests(options: ProjectOptions, id: string): Promise<boolean> {
  const project = await openProject(options, options.root, options.adapters);
  return !((await selectTests(project, { ...options, only: [id] }).catch(ifNothingTried)) instanceof Error);
}

function judge(tried: Tried): Judgement {
  if (tried instanceof Error) return skip(tried.message);
  if (tried.ok) return GOOD;
  const [failed] = withStatus(tried, 'failed');
  if (failed)
    return bad(`${failed.name}: expected ${failed.expected}, and saw ${failed.observed ?? 'nothing'}.`);
  const [open] = withStatus(tried, 'inconclusive');
  return open
    ? skip(`${open.name}: ${open.note}`)
    : bad(tried.notices.map(({ message }) => message).join(' '));
}

const resultsOf = (tried: Tried): TestResult[] => (tried instanceof Error ? [] : tried.results);

const withStatus = (tried: Tried, wanted: string): TestResult[] =>
  resultsOf(tried).filter(({ status }) => status === wanted);

const keyOf = ({ file, line, name, tried }: TestResult): string => JSON.stringify([file, line, name, tried]);

function regressed({ from, to }: Pair<Tried>): TestResult[] {
  const kept = new Set(withStatus(to, 'passed').map(keyOf));
  return withStatus(from, 'passed').filter((test) => !kept.has(keyOf(test)));
}

/** The tests that pass on the old build and not on the new one, twice over. */
export async function diffTests(
  builds: Pair<Build>,
  run: (build: Build) => Promise<Tried>,
): Promise<Findings> {
  const from = await run(builds.from);
  if (from instanceof Error) throw from;
  const to = await run(builds.to);
  const again = (): Promise<TestResult[]> => onEach((side) => run(builds[side])).then(regressed);
  const broken = (await confirmed(regressed({ from, to }), again, keyOf)).map((test) => {
    const now = resultsOf(to).find((other) => keyOf(other) === keyOf(test));
    const how = now?.observed
      ? `expects "${test.expected}" and now gets "${now.observed}"`
      : 'can no longer be tried';
    const detail = to instanceof Error ? to.message : now?.note;
    const place = [test.file, test.line].filter(Boolean).join(':');
    return { area: 'test', summary: `The test "${test.name}" (${place}) ${how}.`, detail };
  });
  const [passedBefore, passedAfter] = [withStatus(from, 'passed').length, withStatus(to, 'passed').length];
  return {
    compared: passedBefore > 0,
    broken,
    tests: { total: from.results.length, passedBefore, passedAfter },
  };
}
