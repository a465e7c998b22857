import { resolve } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import { type ChangedFiles, openProject } from '../lab/project.js';
import { together } from '../lab/schedule.js';
import { saveTests } from './cases/save.js';
import { type Accepted, settle } from './findings.js';
import { testId } from './result.js';
import { runAdapter } from './run-adapter.js';
import { runCommand } from './run-command.js';
import type { TestReport } from './schemas.js';
import { learnProjectSecrets, withoutSecrets } from './secrets.js';
import { type Selected, type Selection, selectTests } from './select.js';
import { startRun } from './shared-run.js';

export interface TestOptions extends Selection {
  cwd: string;
  env: Environment;
  signal?: AbortSignal;
  /** Also load the operator's own settings. */
  user?: boolean;
  accept?: readonly Accepted[];
  /** Every leak fails its test. */
  strict?: boolean;
  /** A CLI that is not installed fails its tests. */
  requireInstalled?: boolean;
  /** Tests the project as it would be with these files. The real ones stay as they are. */
  changed?: ChangedFiles;
  /** Only the tests with these ids, and those that they depend on. */
  ids?: readonly string[];
  /** Save the derived tests in this new file. */
  write?: string;
  /** Told of each test that is not saved, since it holds a secret. */
  onLeftOut?(name: string): void;
  onProgress?(adapter: string, tests: number): void;
}

/** Tries a project's tests on the real CLIs. Throws `nothing_tried` where a report could be taken for a pass. */
export async function runTests(options: TestOptions): Promise<TestReport> {
  const started = performance.now();
  const { cwd, env, signal, write } = options;
  const project = await openProject({ cwd, env, signal }, options.root, options.adapters, options.changed);
  const { derived, untried, ...selected } = await selectTests(project, {
    ...options,
    derive: write === undefined ? options.derive : 'only',
  });
  await learnProjectSecrets(project, selected.cases);
  const cases = options.ids ? withIds(selected.cases, options.ids, project.top) : selected.cases;
  if (write !== undefined)
    await saveTests(
      resolve(project.cwd, write),
      cases.map(({ test }) => test),
      project.startFolder,
      options.onLeftOut,
    );

  await using run = startRun(project, options);
  run.untried.push(...untried.map((each) => ({ ...each, file: run.shown(each.file) })));
  const scripted = cases.filter(({ test }) => test.kind !== 'command');
  const byAdapter = [...new Set(scripted.flatMap((each) => each.adapters))].map((adapter) => {
    const tests = scripted.filter((each) => each.adapters.includes(adapter)).map(({ test }) => test);
    options.onProgress?.(adapter.profile.id, tests.length);
    return runAdapter(run, adapter, tests);
  });
  const found = (await together(byAdapter)).flat();
  for (const { test, adapters } of cases)
    if (test.kind === 'command') found.push(await runCommand(run, test, adapters, options.adapters));

  const { results, notices, ok, unusedAccepts } = settle({ results: found, notices: run.notices }, options);
  const isOff = notices.some(({ code }) => code !== 'unchecked_arguments');
  if (!isOff && !results.some(({ observed, status }) => observed || status === 'failed')) {
    const reasons = [...new Set(results.map(({ adapter, note }) => `${adapter}: ${note}`))];
    const why = reasons.slice(0, 4).join(' ') || run.untried[0]?.reason || 'This shard has no test.';
    throw new HarnError('nothing_tried', `No test could be tried. ${why}`, {
      hint: 'docs/guides/test.md says what each kind of test needs.',
    });
  }
  const { files = [], only, grep, shard, derive, tests, ids } = options;
  const isPartial =
    files.length > 0 || [only, grep, shard, derive, tests, ids, write].some((each) => each !== undefined);
  return withoutSecrets({
    generatedAt: new Date().toISOString(),
    ok,
    derived,
    results,
    notices,
    untried: run.untried,
    unusedAccepts: isPartial || results.some(({ status }) => status === 'skipped') ? [] : unusedAccepts,
    assumed: [...run.assumed],
    written: write,
    durationMs: Math.round(performance.now() - started),
  });
}

/** A hook is provoked with what the other tests of its CLI deny, so it keeps those. */
export function withIds(cases: Selected['cases'], ids: readonly string[], top: string): Selected['cases'] {
  const named = cases.filter(({ test, adapters }) =>
    adapters.some(({ profile }) => ids.includes(testId(test, profile.id, top))),
  );
  const hooked = named.flatMap(({ test, adapters }) => (test.kind === 'hook' ? adapters : []));
  return cases.filter((each) => named.includes(each) || each.adapters.some((one) => hooked.includes(one)));
}

/** For a caller to whom having no tests is an answer. */
export function ifNothingTried(error: unknown): HarnError {
  if (error instanceof HarnError && error.code === 'nothing_tried') return error;
  throw error;
}
