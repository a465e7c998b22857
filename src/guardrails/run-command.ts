import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { runMocked } from '../mock/run.js';
import { redirectOf } from '../model/scripted-model.js';
import { lastWords, oneLine } from '../text/plain.js';
import { notInstalledMessage, probeBinary, type Runnable } from '../turn/binary/binary.js';
import { trackEdits } from './copy/edits.js';
import { compare, type Verdict } from './judge/verdict.js';
import { toResult } from './result.js';
import type { SharedRun } from './run-adapter.js';
import { moveSetup } from './stage/stages.js';
import { NO_SETUP } from './tests/project.js';
import type { Automation, Test } from './tests/test.js';

const TIMEOUT_MS = 10 * 60_000;

/** Runs the user's own program once, under a script and in a copy of its own. It chooses which of the CLIs it starts. */
export async function runCommand(
  run: SharedRun,
  test: Test<Automation>,
  chosen: readonly Runnable[],
  known: readonly Runnable[],
): Promise<void> {
  const { project, workspace, options } = run;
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
  const report = (verdict: Verdict, used = probed[0]): void => {
    const version = used?.binary.state === 'found' ? used.binary.version : undefined;
    run.results.push({
      adapter: used?.adapter.profile.id ?? '',
      version,
      ...toResult(test, verdict, { ...run, setup: NO_SETUP }),
    });
  };
  if (usable.length === 0) {
    const missing = chosen.filter((adapter) => typeof redirectOf(adapter) !== 'string');
    const note =
      missing.map(notInstalledMessage).join(' ') || 'Its CLI cannot be pointed at a scripted model.';
    return report({ status: options.requireInstalled && missing.length > 0 ? 'failed' : 'skipped', note });
  }

  const copy = await workspace.copy();
  const adapters = usable.map(({ adapter }) => adapter);
  for (const adapter of adapters)
    moveSetup(project.setupOf(adapter, test.folder), copy.inward, trackEdits(workspace.path));
  const cwd = copy.inward(test.folder);
  const ran = await runMocked({
    command: ['/bin/sh', '-c', copy.inward(test.subject)],
    replies: JSON.parse(JSON.stringify(test.replies), (_, value) =>
      typeof value === 'string' ? copy.inward(value) : value,
    ),
    adapters,
    others: known.filter(({ profile }) => !adapters.some((used) => used.profile.id === profile.id)),
    cwd,
    env,
    signal,
    user: options.user,
    isolated: true,
    variables: { TMPDIR: workspace.folder('tmp') },
    timeoutMs: test.with.timeoutMs ?? TIMEOUT_MS,
  });
  signal?.throwIfAborted();
  run.assumed.add("A command test's program ran without your variables and logins.");

  const { exit = 0, stdout = [], files = [] } = test.wanted;
  const ending = ran.timedOut ? 'It ran out of time' : `It exited with ${ran.exitCode ?? ran.signal}`;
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
      existsSync(resolve(cwd, copy.inward(file))) ? [] : `It left no file ${file}.`,
    ),
    ...ran.faults,
  ];
  const used = usable.find(({ adapter }) => adapter.profile.id === ran.requests[0]?.adapter) ?? usable[0];
  report(
    faults.length > 0
      ? compare(test, 'failed', { note: copy.outward(faults.join(' ')) })
      : compare(test, 'succeeded'),
    used,
  );
  await copy.remove();
}
