import { existsSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { lastWords, oneLine } from '../base/text/plain.js';
import { runInLab } from '../lab/command.js';
import { watchTree } from '../lab/copy/changes.js';
import { assumptionOf, openLab, type ProjectLab } from '../lab/lab.js';
import { redirectOf } from '../lab/model/redirect-of.js';
import { NO_SETUP } from '../lab/project.js';
import { notInstalledMessage, probeBinary, type Runnable } from '../turn/binary/binary.js';
import type { Automation, Test } from './cases/test.js';
import { compare, type TestVerdict } from './judge/verdict.js';
import { toResult } from './result.js';
import type { TestResult } from './schemas.js';
import { noticeChanges, outward, type SharedRun } from './shared-run.js';

const TIMEOUT_MS = 10 * 60_000;

/** Runs the user's own program once, under a script and in a copy of its own. It chooses which of the CLIs it starts. */
export async function runCommand(
  run: SharedRun,
  test: Test<Automation>,
  chosen: readonly Runnable[],
  known: readonly Runnable[],
): Promise<TestResult> {
  const { project, options } = run;
  const { env, signal } = project;
  const probed = await Promise.all(
    chosen.map(async (adapter) => ({ adapter, binary: await probeBinary(adapter, env, { signal }) })),
  );
  // The program gets the executable that was found, which under a pin may not be the one on PATH.
  const usable = probed.flatMap(({ adapter, binary }) =>
    binary.state === 'missing' || typeof redirectOf(adapter) === 'string'
      ? []
      : { adapter: { ...adapter, binary: binary.path }, binary },
  );
  const report = (verdict: TestVerdict, used = probed[0]): TestResult => {
    const version = used?.binary.state === 'found' ? used.binary.version : undefined;
    const adapter = used?.adapter.profile.id ?? '';
    return toResult(test, verdict, { adapter, version, setup: NO_SETUP, top: project.top, shown: run.shown });
  };
  if (usable.length === 0) {
    const missing = chosen.filter((adapter) => typeof redirectOf(adapter) !== 'string');
    const note =
      missing.map(notInstalledMessage).join(' ') || 'Its CLI cannot be pointed at a scripted model.';
    return report({ status: options.requireInstalled && missing.length > 0 ? 'failed' : 'skipped', note });
  }

  const adapters = usable.map(({ adapter }) => adapter);
  for (const adapter of adapters) project.setupOf(adapter, test.folder);
  await using lab = await openLab(project);
  const changes = test.wanted.unchanged ? await watchCopy(lab) : undefined;
  const ran = await runInLab(lab, {
    command: ['/bin/sh', '-c', test.subject],
    cwd: test.folder,
    replies: test.replies,
    trust: test.trust,
    adapters,
    others: known.filter(({ profile }) => !adapters.some((used) => used.profile.id === profile.id)),
    user: options.user,
    timeoutMs: test.with.timeoutMs ?? TIMEOUT_MS,
  });
  if (lab.whyCopy) run.assumed.add(assumptionOf(lab));
  run.assumed.add("A command test's program ran without your variables and logins.");

  const { exit = 0, stdout = [], files = [] } = test.wanted;
  const ending = ran.timedOut ? 'It ran out of time' : `It exited with ${ran.exitCode ?? ran.signal}`;
  const changed = (await changes?.()) ?? [];
  const faults = [
    ...(ran.exitCode === exit && !ran.timedOut
      ? []
      : [`${ending}, and ${exit} was expected. ${lastWords(ran.stderr, 300)}`]),
    ...[stdout]
      .flat()
      .flatMap((text) =>
        ran.stdout.includes(text)
          ? []
          : `Its output lacks "${oneLine(text, 80)}". It ends: "${lastWords(ran.stdout, 160)}".`,
      ),
    ...files.flatMap((file) =>
      existsSync(lab.reach(lab.copy.inward(resolve(test.folder, file)))) ? [] : `It left no file ${file}.`,
    ),
    ...(changed.length > 0 ? [`It changed ${oneLine(changed.join(', '), 200)}.`] : []),
    ...ran.faults,
  ];
  if (faults.length === 0)
    for (const warning of ran.warnings) run.assumed.add(`In "${oneLine(test.name, 60)}": ${warning}`);
  const used = usable.find(({ adapter }) => adapter.profile.id === ran.requests[0]?.adapter) ?? usable[0];
  await noticeChanges(run, lab, used?.adapter.profile.id ?? '');
  return report(
    faults.length > 0
      ? compare(test, 'failed', { note: outward([...faults, ...ran.warnings].join(' '), lab, project) })
      : compare(test, 'succeeded'),
    used,
  );
}

/** Git's own files change with every look at them, so of those only its settings, hooks and branches count. */
async function watchCopy({ reach, copy, signal }: ProjectLab): Promise<() => Promise<string[]>> {
  const top = reach(copy.top);
  const leaveOut = (path: string): boolean =>
    /\/\.git\/(?!(config|hooks|refs|HEAD)\b)/.test(path) || basename(path) === '.harnery';
  const changes = await watchTree(top, { signal, leaveOut });
  return async () => (await changes()).map((path) => relative(top, path));
}
