import { HarnError } from '../../base/errors/harn-error.js';
import type { WorkflowHost } from '../../workflow/run.js';
import { blamePlugin, runningPlugin } from '../plugins/faults.js';

/** How long a run that must wait allows for the script's timers and connections, which may never end. */
const LINGER_MS = 5000;

/**
 * Keeps a workflow script, which runs in this process, from ending it. `crash` aborts
 * with whatever would have ended it, so that the run can end its agents and seal a proof. It is never undone: a
 * script's timers go on firing while the report is printed.
 */
export function guardScript(): Pick<WorkflowHost, 'crash' | 'drain'> {
  const crash = new AbortController();
  const fail = (thrown: unknown): void => {
    if (!blamePlugin(thrown)) crash.abort(thrown ?? new Error('A promise was rejected and not handled.'));
  };
  process
    .removeAllListeners('uncaughtException')
    .on('uncaughtException', fail)
    .on('unhandledRejection', fail);
  let onNothingLeft = (): void =>
    fail(
      new HarnError('script', 'The script waits for a promise that nothing is left to settle.', {
        hint: 'Look for a promise that is never resolved.',
      }),
    );
  process.on('beforeExit', () => onNothingLeft());
  // While one lane waits for a person, another may be in the middle of a merge that was approved.
  const drain = (): Promise<void> =>
    new Promise((resolve) => {
      const linger = setInterval(() => {
        if (!process.getActiveResourcesInfo().includes('ProcessWrap')) onNothingLeft();
      }, LINGER_MS).unref();
      onNothingLeft = () => {
        clearInterval(linger);
        resolve();
      };
    });
  const exit = process.exit;
  process.exit = (code) => {
    if (runningPlugin.getStore()) return exit(code);
    const error = new HarnError('script', `The script called process.exit(${code ?? ''}).`, {
      hint: 'Return to end a run, or throw to fail it.',
    });
    fail(error);
    throw error;
  };
  return { crash: crash.signal, drain };
}
