import { relative, resolve } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import { openLab, type ProjectLab } from '../lab/lab.js';
import { openProject } from '../lab/project.js';
import { saveTests } from './cases/save.js';
import { runAdapter, type SharedRun } from './run-adapter.js';
import { runCommand } from './run-command.js';
import type { TestReport } from './schemas.js';
import { learnProjectSecrets, withoutSecrets } from './secrets.js';
import { type Selection, selectTests } from './select.js';

export interface TestOptions extends Omit<Selection, 'derive'> {
  cwd: string;
  env: Environment;
  signal?: AbortSignal;
  /** Also load the operator's own settings. */
  user?: boolean;
  /** A leak fails its test. */
  strict?: boolean;
  /** A CLI that is not installed fails its tests. */
  requireInstalled?: boolean;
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
  const project = await openProject({ cwd, env, signal }, options.root, options.adapters);
  const { derived, cases, untried } = await selectTests(project, { ...options, derive: write !== undefined });
  await learnProjectSecrets(project, cases);
  if (write !== undefined)
    await saveTests(
      resolve(project.cwd, write),
      cases.map(({ test }) => test),
      project.startFolder,
      options.onLeftOut,
    );

  const shown = (file: string): string => relative(project.cwd, file);
  let lab: ProjectLab | undefined;
  const run: SharedRun = {
    project,
    options,
    shown,
    lab: async () => (lab ??= await openLab(project)),
    results: [],
    notices: [],
    untried: untried.map((each) => ({ ...each, file: shown(each.file) })),
    assumed: new Set(),
  };
  try {
    const scripted = cases.filter(({ test }) => test.kind !== 'command');
    for (const adapter of new Set(scripted.flatMap((each) => each.adapters))) {
      const tests = scripted.filter((each) => each.adapters.includes(adapter)).map(({ test }) => test);
      options.onProgress?.(adapter.profile.id, tests.length);
      await runAdapter(run, adapter, tests);
    }
    for (const { test, adapters } of cases)
      if (test.kind === 'command') await runCommand(run, test, adapters, options.adapters);
  } finally {
    await lab?.[Symbol.asyncDispose]();
  }

  const { results, notices } = run;
  const isOff = notices.some(({ code }) => code !== 'unchecked_arguments');
  if (!isOff && !results.some(({ observed, status }) => observed || status === 'failed')) {
    const reasons = [...new Set(results.map(({ adapter, note }) => `${adapter}: ${note}`))];
    const why = reasons.slice(0, 4).join(' ') || run.untried[0]?.reason || 'This shard has no test.';
    throw new HarnError('nothing_tried', `No test could be tried. ${why}`, {
      hint: 'docs/guides/test.md says what each kind of test needs.',
    });
  }
  return withoutSecrets({
    generatedAt: new Date().toISOString(),
    ok: !isOff && results.every(({ status }) => status === 'passed' || status === 'skipped'),
    derived,
    results,
    notices,
    untried: run.untried,
    assumed: [...run.assumed],
    written: write,
    durationMs: Math.round(performance.now() - started),
  });
}
