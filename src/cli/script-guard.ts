import { HarnError } from '../errors/harn-error.js';
import { blamePlugin, runningPlugin } from './plugins/faults.js';

/**
 * Keeps a workflow script, which runs in this process, from ending it. The signal aborts
 * with whatever would have ended it, so that the run can end its agents and seal a proof. It is never undone: a
 * script's timers go on firing while the report is printed.
 */
export function guardScript(): AbortSignal {
  const crash = new AbortController();
  const fail = (thrown: unknown): void => {
    if (!blamePlugin(thrown)) crash.abort(thrown ?? new Error('A promise was rejected and not handled.'));
  };
  process
    .removeAllListeners('uncaughtException')
    .on('uncaughtException', fail)
    .on('unhandledRejection', fail);
  process.once('beforeExit', () =>
    fail(
      new HarnError('script', 'The script waits for a promise that nothing is left to settle.', {
        hint: 'Look for a promise that is never resolved.',
      }),
    ),
  );
  const exit = process.exit;
  process.exit = (code) => {
    if (runningPlugin.getStore()) return exit(code);
    const error = new HarnError('script', `The script called process.exit(${code ?? ''}).`, {
      hint: 'Return to end a run, or throw to fail it.',
    });
    fail(error);
    throw error;
  };
  return crash.signal;
}
