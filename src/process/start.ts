import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { execa } from 'execa';
import { messageOf } from '../errors/harn-error.js';

interface Subprocess extends Pick<ChildProcessWithoutNullStreams, 'stdin' | 'stdout' | 'stderr'> {
  once(event: 'exit', listener: (exitCode: number | null, signal: string | null) => void): unknown;
}

/** Starts a program, without a shell, as the leader of a new process group. It never throws. */
export type Start = (
  command: string,
  args: readonly string[],
  place: { cwd?: string; env: NodeJS.ProcessEnv },
) => { pid: number; subprocess: Subprocess } | { failure: Promise<string | undefined> };

/** For input that nothing has checked: execa says what is wrong with an argument or a working folder. */
export const start: Start = (command, args, place) => {
  const subprocess = execa(command, args, {
    ...place,
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
    encoding: 'buffer',
  });
  const { pid } = subprocess;
  if (pid !== undefined) return { pid, subprocess };
  return { failure: subprocess.then(({ originalMessage }) => originalMessage) };
};

/**
 * For a turn, whose program, arguments and folder are checked already. A workflow starts thousands, and what execa
 * sets up for each process is about a tenth of the time that harn spends on an agent.
 */
export const startChecked: Start = (command, args, place) => {
  try {
    const subprocess = spawn(command, args, { ...place, detached: true });
    const { pid } = subprocess;
    if (pid !== undefined) return { pid, subprocess };
    return { failure: once(subprocess, 'error').then(([error]) => messageOf(error)) };
  } catch (error) {
    return { failure: Promise.resolve(messageOf(error)) };
  }
};
