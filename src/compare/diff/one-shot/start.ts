import { type Environment, type Exit, launch } from '../../../base/process/launch.js';
import { createTail } from '../../../base/process/tail.js';
import type { Lab } from '../../../lab/lab.js';
import type { OneShotRun } from '../../../sdk/index.js';

export interface ScriptExit extends Exit {
  stdout: string;
  stderr: string;
  /** It had to be stopped. */
  hung: boolean;
}

interface StartOptions {
  lab: Lab;
  cwd: string;
  env: Environment;
  /** Stops the CLI. */
  deadline: AbortSignal;
  /** When a slow writer writes. */
  late: Promise<void>;
}

const MAX_BYTES = 4 * 1024 * 1024;

/** Node gives a child sockets, and a CLI can tell those from the pipes and the null device that a script gives it. */
function shellLine({ stdin, keepStdinOpen, slowReader }: OneShotRun): string {
  const fed = stdin === undefined ? '"$@" </dev/null' : 'cat | "$@"';
  const line = keepStdinOpen ? '"$@"' : fed;
  return slowReader ? `${line} | { dd bs=1 count=1 2>/dev/null; sleep 1; cat; }` : line;
}

/** Starts the CLI as a shell script would, and leaves no process behind. */
export async function startLikeScript(
  binary: string,
  run: OneShotRun,
  { lab, cwd, env, deadline, late }: StartOptions,
): Promise<ScriptExit> {
  const [stdout, stderr] = [createTail(MAX_BYTES), createTail(MAX_BYTES)];
  const [program, ...words] = [...lab.enter(cwd), '/bin/sh'];
  const child = launch(program, [...words, '-c', shellLine(run), 'sh', binary, ...run.args], {
    cwd,
    env,
    onStdout: (chunk) => void stdout.add(chunk),
    onStderr: (chunk) => void stderr.add(chunk),
  });
  const stop = (): void => void child.stop();
  deadline.addEventListener('abort', stop);
  if (run.slowWriter) await Promise.race([late, child.exited]);
  if (run.stdin) child.write(run.stdin);
  if (!run.keepStdinOpen) child.closeInput();
  const exit = await child.exited;
  const hung = deadline.aborted;
  deadline.removeEventListener('abort', stop);
  await child.stop();
  return { ...exit, stdout: stdout.text(), stderr: stderr.text(), hung };
}
