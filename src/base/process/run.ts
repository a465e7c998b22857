import { createChunkRedactor } from '../text/secrets.js';
import { type Environment, type Exit, launch, type Sink } from './launch.js';
import { createTail } from './tail.js';
import type { ProcessIdentity } from './tree.js';

export interface RunOptions {
  cwd?: string;
  /** The whole environment; nothing is inherited. */
  env: Environment;
  /** Standard input, which is then closed. */
  input?: string | Uint8Array;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** How much of the end of each output is kept. Default 1 MiB. */
  maxBytes?: number;
  /** Also after a normal exit, end what the program left in sessions of their own. */
  sweep?: boolean;
  /** Sees all of both outputs, as it arrives. It must not throw or reject. */
  onOutput?: (chunk: Buffer, from: 'stdout' | 'stderr') => void | Promise<void>;
  /** Hides secrets in both outputs, for a program whose output is shown or stored and not parsed. */
  redacts?: boolean;
  onStart?: (identity: ProcessIdentity) => void;
}

export interface RunResult extends Exit {
  stdout: string;
  stderr: string;
  /** Whether the start of either output was dropped. */
  truncated: boolean;
  timedOut: boolean;
  aborted: boolean;
  /** Whether the program exited by itself and left processes, which were then ended. */
  leftProcesses: boolean;
  durationMs: number;
}

/** Runs a program to its end. Failure, a deadline and an abort are all results; it never rejects. */
export async function run(command: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const started = performance.now();
  const maxBytes = options.maxBytes ?? 1024 * 1024;
  const tails = { stdout: createTail(maxBytes), stderr: createTail(maxBytes) };
  const redactors = options.redacts
    ? { stdout: createChunkRedactor(), stderr: createChunkRedactor() }
    : undefined;
  const pass = (from: 'stdout' | 'stderr', chunk: Buffer): ReturnType<Sink> => {
    tails[from].add(chunk);
    return options.onOutput?.(chunk, from);
  };
  const sink =
    (from: 'stdout' | 'stderr'): Sink =>
    (chunk) =>
      pass(from, redactors?.[from].add(chunk) ?? chunk);

  let exit: Exit = {};
  let leftProcesses = false;
  let stoppedBy: string | undefined = options.signal?.aborted ? 'abort' : undefined;
  if (!stoppedBy) {
    const child = launch(command, args, { ...options, onStdout: sink('stdout'), onStderr: sink('stderr') });
    const stop = (cause: 'deadline' | 'abort'): void => {
      stoppedBy ??= cause;
      void child.stop();
    };
    const onAbort = (): void => stop('abort');
    const timer =
      options.timeoutMs === undefined ? undefined : setTimeout(stop, options.timeoutMs, 'deadline');
    options.signal?.addEventListener('abort', onAbort);
    if (child.identity) options.onStart?.(child.identity);
    if (options.input !== undefined) child.write(options.input);
    child.closeInput();

    exit = await child.exited;
    if (redactors) for (const from of ['stdout', 'stderr'] as const) await pass(from, redactors[from].rest());
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', onAbort);
    if (options.sweep) await child.stop();
    leftProcesses = !stoppedBy && child.endedAny();
  }
  return {
    ...exit,
    stdout: tails.stdout.text(),
    stderr: tails.stderr.text(),
    truncated: tails.stdout.truncated() || tails.stderr.truncated(),
    timedOut: stoppedBy === 'deadline',
    aborted: stoppedBy === 'abort',
    leftProcesses,
    durationMs: Math.round(performance.now() - started),
  };
}
