import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { execa, type ResultPromise } from 'execa';
import { messageOf } from '../errors/harn-error.js';
import { endWithHost } from './last-resort.js';
import { findProcess } from './table.js';
import { endAll, endGroup, type ProcessIdentity, trackTree, withTag } from './tree.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Takes a chunk of output. While a returned promise is pending, the program's output waits. */
export type Sink = (chunk: Buffer) => void | Promise<void>;

export interface LaunchOptions {
  cwd?: string;
  /** The whole environment; nothing is inherited. */
  env: Environment;
  onStdout: Sink;
  onStderr: Sink;
}

export interface Exit {
  /** Absent when a signal ended the program, or it never started. */
  exitCode?: number;
  signal?: string;
  /** Why the program never started. */
  spawnError?: string;
}

export interface Child {
  /** Absent when the program never started. */
  identity?: ProcessIdentity;
  write(data: string | Uint8Array): void;
  closeInput(): void;
  /** Notes who is in the tree now, so that `stop` finds them after their parents are gone. */
  remember(): void;
  /** Ends the program and all that it started. Also works after it has exited. */
  stop(): Promise<void>;
  /** Whether anything has had to be ended so far, in its process group or by `stop`. */
  endedAny(): boolean;
  /** Resolves once the program has exited, its process group is ended and its output is delivered. */
  exited: Promise<Exit>;
}

/** How long output may stay open after the exit: a grandchild in a session of its own can hold it for ever. */
const DRAIN_MS = 250;

const EXECA_OPTIONS = {
  extendEnv: false,
  detached: true,
  buffer: false,
  reject: false,
  encoding: 'buffer',
} as const;

/** Starts a program, without a shell, in a process group of its own. It never throws. */
export function launch(command: string, args: readonly string[], options: LaunchOptions): Child {
  const tag = randomUUID();
  let subprocess: ResultPromise<typeof EXECA_OPTIONS>;
  try {
    subprocess = execa(command, args, { ...EXECA_OPTIONS, cwd: options.cwd, env: withTag(options.env, tag) });
  } catch (error) {
    // execa throws for an argument that no program can be given, such as one with a null byte.
    return neverStarted(Promise.resolve(messageOf(error)));
  }
  const { pid } = subprocess;
  if (pid === undefined) return neverStarted(subprocess.then(({ originalMessage }) => originalMessage));

  const identity = { pid, startTime: findProcess(pid)?.startTime, tag };
  const tracked = trackTree(identity);
  // Until the program is reaped its id is not reused, so its group can be signalled whatever the table shows.
  const members = (): number[] => {
    const found = tracked();
    const isReaped = subprocess.exitCode !== null || subprocess.signalCode !== null;
    return isReaped || found.includes(pid) ? found : [...found, -pid];
  };
  const forget = endWithHost(members);
  // A program may exit without reading its input; its exit code and stderr then say why.
  subprocess.stdin.on('error', () => {});
  const outputs = [pump(subprocess.stdout, options.onStdout), pump(subprocess.stderr, options.onStderr)];

  let stopping: Promise<boolean> | undefined;
  let endedAny = false;
  const finish = async (exitCode: number | null, signalName: string | null): Promise<Exit> => {
    await stopping;
    if (await endGroup(pid)) endedAny = true;
    await Promise.all(outputs.map((drain) => drain()));
    await stopping;
    forget();
    return { exitCode: exitCode ?? undefined, signal: signalName ?? undefined };
  };
  return {
    identity,
    write: (data) => void (subprocess.stdin.writable && subprocess.stdin.write(data)),
    closeInput: () => void subprocess.stdin.end(),
    remember: () => void members(),
    async stop() {
      stopping ??= endAll(members);
      if (await stopping) endedAny = true;
    },
    endedAny: () => endedAny,
    exited: new Promise((resolve) => subprocess.once('exit', (code, name) => resolve(finish(code, name)))),
  };
}

function neverStarted(reason: Promise<string | undefined>): Child {
  const exited = reason.then((spawnError) => ({ spawnError }));
  return { write() {}, closeInput() {}, remember() {}, async stop() {}, endedAny: () => false, exited };
}

/** Feeds a sink with back-pressure. The returned function waits for the end, counting only time spent reading. */
function pump(stream: Readable, sink: Sink): () => Promise<void> {
  let pending: void | Promise<void>;
  const closed = new Promise((resolve) => stream.once('close', resolve));
  // Reading by hand keeps the pressure on: Node resumes a merely paused stream when its process exits.
  const read = (): void => {
    while (!pending) {
      const chunk: Buffer | null = stream.read();
      if (chunk === null) return;
      pending = sink(chunk)?.finally(() => {
        pending = undefined;
        read();
      });
    }
  };
  stream.on('readable', read);

  return async () => {
    let ticks = 0;
    const timer = setInterval(() => {
      if (!pending && ++ticks >= 10) stream.destroy();
    }, DRAIN_MS / 10);
    await closed;
    clearInterval(timer);
    await pending;
  };
}
