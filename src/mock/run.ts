import { type RunOptions, type RunResult, run } from '../process/run.js';
import { oneLine } from '../text/plain.js';
import { type MockOptions, startMock } from './start.js';
import type { MockRecord } from './types.js';

export interface MockedRunOptions
  extends MockOptions,
    Pick<RunOptions, 'input' | 'timeoutMs' | 'signal' | 'onOutput'> {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** More variables for the command. */
  variables?: Record<string, string>;
}

export interface MockedRun extends RunResult, MockRecord {
  /** Why the run says nothing of the automation, whatever its exit code. Empty when the script had every answer. */
  faults: string[];
}

/** Runs a command to its end under a script, with its output captured, and leaves no process behind. */
export async function runMocked(options: MockedRunOptions): Promise<MockedRun> {
  const { cwd, input, timeoutMs, signal, onOutput } = options;
  const [program = '', ...args] = options.command;
  const { env, close, ...record } = await startMock(options);
  const settings = { cwd, env: { ...env, ...options.variables }, input, timeoutMs, signal, onOutput };
  const result = await run(program, args, settings).finally(close);
  return { ...result, ...record, faults: faultsOf(record, record.requests.length) };
}

export function faultsOf(
  { unmatched, problems }: Pick<MockRecord, 'unmatched' | 'problems'>,
  requests: number,
): string[] {
  return [
    ...(requests === 0 ? ['No request reached the scripted model.'] : []),
    ...unmatched.map(
      ({ adapter, prompt }) => `No reply matches this prompt to ${adapter}: "${oneLine(prompt, 200)}"`,
    ),
    ...problems,
  ];
}
