import { appendFileSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { ioError } from '../../base/errors/system-error.js';
import { runInForeground } from '../../base/process/foreground.js';
import type { Environment } from '../../base/process/launch.js';
import { cannotStart } from '../command.js';
import type { MockReport } from './schemas.js';
import { faultsOf, type MockOptions, startUnconfined } from './start.js';
import type { MockRequest } from './types.js';

export interface ForegroundOptions extends Omit<MockOptions, 'onRequest' | 'cwd'> {
  command: string[];
  env: Environment;
  /** A file for what the model receives, as JSON Lines. */
  requestsFile?: string;
  stdoutToStderr: boolean;
}

/** Runs a command under a script, here and on this process's own input and output. It keeps no request in memory. */
export async function mockInForeground(options: ForegroundOptions): Promise<MockReport> {
  const { command, requestsFile, stdoutToStderr } = options;
  const save = (write: typeof appendFileSync, text: string): void => {
    try {
      if (requestsFile !== undefined) write(requestsFile, text, { mode: 0o600 });
    } catch (error) {
      throw ioError(`write ${requestsFile}`, error);
    }
  };
  save(writeFileSync, '');
  let requests = 0;
  const onRequest = (request: MockRequest): void => {
    requests += 1;
    save(appendFileSync, `${JSON.stringify(request)}\n`);
  };

  const mock = await startUnconfined({ ...options, cwd: process.cwd(), onRequest });
  const [program = '', ...args] = command;
  const started = performance.now();
  const exit = await runInForeground(program, args, { env: mock.env, stdoutToStderr }).finally(mock.close);
  if (exit.spawnError) throw cannotStart(program, exit.spawnError);
  const exitCode = exit.exitCode ?? 128 + constants.signals[exit.signal as NodeJS.Signals];
  return {
    command,
    ok: exitCode === 0 && faultsOf(mock, requests).length === 0,
    exitCode,
    signal: exit.signal,
    durationMs: Math.round(performance.now() - started),
    requests,
    toolCalls: mock.toolCalls,
    unmatched: mock.unmatched,
    unusedReplies: mock.unusedReplies(),
    problems: mock.problems,
    warnings: mock.warnings(),
  };
}
