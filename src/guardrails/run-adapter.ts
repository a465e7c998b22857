import { relative } from 'node:path';
import { groupBy } from '../base/group-by.js';
import { redirectOf } from '../lab/model/redirect-of.js';
import { together } from '../lab/schedule.js';
import type { Redirect } from '../sdk/index.js';
import { notInstalledMessage, probeBinary, type Runnable } from '../turn/binary/binary.js';
import { assumptionsOf } from './assumptions.js';
import type { Test } from './cases/test.js';
import { judgeGroup } from './judge/group.js';
import { judgeTrust } from './judge/hooks/judge.js';
import type { TestVerdict, TestVerdicts } from './judge/verdict.js';
import { toResult } from './result.js';
import type { TestResult } from './schemas.js';
import { diagnose, noticeChanges, openBeds, outward, type SharedRun } from './shared-run.js';

/** Runs one adapter's tests. A derived one that could not be tried goes to the run's `untried`. */
export async function runAdapter(
  run: SharedRun,
  chosen: Runnable,
  tests: readonly Test[],
): Promise<TestResult[]> {
  const { project, options, shown } = run;
  const adapter = chosen.profile.id;
  const redirect = redirectOf(chosen);
  const binary = await probeBinary(chosen, project.env, { signal: project.signal });
  const version = binary.state === 'found' ? binary.version : undefined;
  const resultOf = (test: Test, verdict: TestVerdict): TestResult =>
    toResult(test, verdict, {
      adapter,
      version,
      shown,
      top: project.top,
      setup: project.setupOf(chosen, test.folder),
    });
  if (binary.state === 'missing') {
    const status = options.requireInstalled && typeof redirect !== 'string' ? 'failed' : 'skipped';
    return tests.map((test) => resultOf(test, { status, note: notInstalledMessage(chosen) }));
  }
  if (typeof redirect === 'string')
    return tests.map((test) => resultOf(test, { status: 'inconclusive', note: redirect }));

  const cli = { adapter: { ...chosen, binary: binary.path, release: undefined }, redirect };
  const groups = groupBy(tests, (test) => JSON.stringify([test.folder, test.with]));
  const verdicts = new Map(
    (await together(groups.map(([, group]) => runGroup(run, cli, group)))).flatMap((each) => [...each]),
  );
  await noticeChanges(run, await run.lab(), adapter);
  return tests.flatMap((test) => {
    const verdict = verdicts.get(test) ?? { status: 'inconclusive' };
    if (verdict.status !== 'skipped' || test.maySkip) return resultOf(test, verdict);
    if (!test.isDerived) return resultOf(test, { ...verdict, status: 'inconclusive' });
    run.untried.push({
      adapter,
      file: shown(test.file),
      line: test.line,
      name: test.name,
      reason: verdict.note ?? '',
    });
    return [];
  });
}

/** Runs tests that share a folder and the options of a turn. */
async function runGroup(
  run: SharedRun,
  cli: { adapter: Runnable; redirect: Redirect },
  tests: readonly Test[],
): Promise<TestVerdicts> {
  const { project } = run;
  const { folder, with: options } = tests[0] as Test;
  const setup = project.setupOf(cli.adapter, folder);
  const beds = await openBeds(run, cli, folder, options);
  for (const line of assumptionsOf(beds.bed, project.top)) run.assumed.add(line);
  const isWhole = tests.some(({ isDerived }) => isDerived);
  const [verdicts] = await together([
    judgeGroup(beds, { setup, folder }, tests),
    isWhole && diagnose(beds.bed),
  ]);
  const distrust = run.notices.filter(
    ({ adapter, code }) => adapter === cli.adapter.profile.id && code === 'hook_untrusted',
  );
  for (const test of tests.filter((each) => each.kind === 'hook')) {
    const skipped = judgeTrust(test, setup, distrust, relative(project.top, test.file));
    if (skipped) verdicts.set(test, skipped);
  }
  const lab = await run.lab();
  for (const verdict of verdicts.values()) verdict.note &&= outward(verdict.note, lab, project);
  return verdicts;
}
