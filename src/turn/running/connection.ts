import type { Failure, Invocation } from '../../sdk/index.js';
import { launchWithOptionalArgs } from './optional-args.js';
import { EXIT_GRACE_MS } from './stopper.js';
import type { Place, VendorListener, VendorProcess } from './vendor-process.js';

/** A vendor's process, for one turn or for the prompts of a session. */
export interface Connection {
  /** Whether the process outlives an answer. */
  staysOpen: boolean;
  /** Gives the process's output to this listener from now on. It is launched first, unless it is running. */
  attach(invocation: Invocation, listener: VendorListener): { vendor: VendorProcess; isFresh: boolean };
  isRunning(): boolean;
  cannotStart(reason: string): Failure;
  /** Lets a running process exit, and ends it if it does not. */
  close(): Promise<void>;
}

export function createConnection(binary: string, place: Place, staysOpen: boolean): Connection {
  let running: VendorProcess | undefined;
  let current: VendorListener;
  return {
    staysOpen,
    attach(invocation, listener) {
      current = listener;
      if (running) return { vendor: running, isFresh: false };
      running = launchWithOptionalArgs(binary, invocation, place, {
        line: (text) => current.line(text),
        overflow: () => current.overflow(),
        pace: () => current.pace(),
      });
      void running.exited.then(() => {
        running = undefined;
      });
      return { vendor: running, isFresh: true };
    },
    isRunning: () => running !== undefined,
    cannotStart: (reason) => ({
      code: /ENOENT|EACCES/.test(reason) ? 'not_installed' : 'vendor',
      message: `Cannot start ${binary}: ${reason}`,
    }),
    async close() {
      if (!running) return;
      const { closeInput, stop, exited } = running;
      closeInput();
      const grace = setTimeout(stop, EXIT_GRACE_MS);
      await exited;
      clearTimeout(grace);
    },
  };
}
