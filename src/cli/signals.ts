import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';
import { HarnError } from '../base/errors/harn-error.js';
import { ENDING_SIGNALS } from '../base/process/tree.js';

const controller = new AbortController();
let claimed = false;
let exitCode: number | undefined;

/** Aborts on a signal to end. A command that asks for it is left to end its children and close its records. */
export function claimSignal(): AbortSignal {
  claimed = true;
  setMaxListeners(0, controller.signal);
  return controller.signal;
}

/** 128 plus its number, once a signal has come. */
export function signalExitCode(): number | undefined {
  return exitCode;
}

/** Calls `abandon` on a signal that no command has claimed, and on a second one. */
export function watchSignals(abandon: (error: HarnError) => void): void {
  // Node ignores it, so that a write past `ulimit -f` is an error, but a library's exit hook makes it fatal again.
  process.on('SIGXFSZ', () => {});
  let firstAt: number | undefined;
  for (const name of ENDING_SIGNALS) {
    process.on(name, () => {
      const error = new HarnError('interrupted', `Interrupted by ${name}.`);
      exitCode ??= 128 + constants.signals[name];
      // Under a wrapper one Ctrl-C arrives twice, from the terminal and passed on by the parent. npm is a slow one.
      const echoMs = process.env.npm_execpath ? 500 : 50;
      const repeated = firstAt !== undefined && Date.now() - firstAt > echoMs;
      controller.abort(error);
      // Only now, since on a busy machine the listeners can take longer than that to find their children.
      firstAt ??= Date.now();
      if (!claimed || repeated) abandon(error);
    });
  }
}
