import { randomUUID } from 'node:crypto';
import { execa } from 'execa';
import { endWithHost } from './last-resort.js';
import type { Environment, Exit } from './launch.js';
import { findProcess } from './table.js';
import { ENDING_SIGNALS, endAll, endGroup, signal, trackTree, withTag } from './tree.js';

/**
 * Runs a program as a shell would: on this process's own input, output and terminal, and with its signals.
 * When it exits, whatever it started is ended.
 */
export async function runInForeground(
  command: string,
  args: readonly string[],
  { env, stdoutToStderr }: { env: Environment; stdoutToStderr: boolean },
): Promise<Exit> {
  const tag = randomUUID();
  const stdio = ['inherit', stdoutToStderr ? 2 : 'inherit', 'inherit'] as const;
  // A terminal signals its whole foreground group. Without one, the program gets a group that harn can signal.
  const detached = ![process.stdin, process.stdout, process.stderr].some(({ isTTY }) => isTTY);
  const subprocess = execa(command, args, {
    env: withTag(env, tag),
    extendEnv: false,
    stdio,
    detached,
    reject: false,
    cleanup: false,
  });
  const { pid } = subprocess;
  if (pid === undefined) return { spawnError: (await subprocess).originalMessage };

  const members = trackTree({ pid, startTime: findProcess(pid)?.startTime, tag });
  const forget = endWithHost(members);
  const passOn = (name: NodeJS.Signals): void => {
    if (detached) signal(-pid, name);
    else if (name !== 'SIGINT' && name !== 'SIGQUIT') signal(pid, name);
  };
  for (const name of ENDING_SIGNALS) process.on(name, passOn);
  const result = await subprocess;
  for (const name of ENDING_SIGNALS) process.off(name, passOn);
  if (detached) await endGroup(pid);
  await endAll(members);
  forget();
  return { exitCode: result.exitCode, signal: result.signal };
}
