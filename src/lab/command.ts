import { resolve } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import { type RunResult, run } from '../base/process/run.js';
import { mapTexts } from '../base/text/json-object.js';
import { findProgram } from '../turn/binary/find-program.js';
import type { ProjectLab } from './lab.js';
import { faultsOf, type MockOptions, startMock } from './mock/start.js';
import type { MockRecord, MockReply } from './mock/types.js';

export interface CommandOptions extends MockOptions {
  replies: readonly MockReply[];
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** More variables for the command. */
  variables?: Record<string, string>;
  timeoutMs: number;
}

export interface CommandResult extends RunResult, MockRecord {
  /** Why the run does not show that the automation works, whatever its exit code. */
  faults: string[];
  warnings: string[];
}

export function cannotStart(program: string, reason: string): HarnError {
  const because = (cause: string, hint: string): HarnError =>
    new HarnError('usage', `Cannot start ${program}: ${cause}`, { hint });
  if (reason.endsWith(' EACCES'))
    return because('it is not an executable file.', 'Use chmod +x on a script, or put sh before it.');
  return because(
    reason.endsWith(' ENOENT') ? 'it is not there, or its #! line names nothing that is.' : reason,
    "Name an executable file or a command on PATH. For a command line: -- sh -c '...'",
  );
}

/** Runs the user's own command to its end, under a script, in the lab's copy. Every path is given as the real one. */
export async function runInLab(lab: ProjectLab, options: CommandOptions): Promise<CommandResult> {
  const { signal, copy } = lab;
  const { command, cwd, replies, timeoutMs } = options;
  const moved = mapTexts({ command, cwd, replies }, copy.inward);
  await using mock = await startMock(lab, { ...options, replies: moved.replies });
  const env = { ...mock.env, ...options.variables, PWD: moved.cwd };
  const [program = ''] = moved.command;
  if (!findProgram(program.includes('/') ? resolve(moved.cwd, program) : program, env))
    throw cannotStart(command[0] ?? '', 'it is not there, or not executable.');
  const [first = '', ...args] = [...lab.enter(moved.cwd), ...moved.command];
  const result = await run(first, args, { cwd: moved.cwd, env, timeoutMs, signal });
  signal?.throwIfAborted();
  return { ...mock, ...result, faults: faultsOf(mock, mock.requests.length), warnings: mock.warnings() };
}
