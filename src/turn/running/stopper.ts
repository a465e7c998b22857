import type { Failure } from '../../sdk/index.js';
import type { Exchange } from './exchange.js';
import type { VendorProcess } from './vendor-process.js';

/** How long a CLI gets to save its session and exit, after its result or an interrupt. */
export const EXIT_GRACE_MS = 5000;
const INTERRUPT_GRACE_MS = 1500;

/** Decides when a turn is over, and when its process is ended by force. */
export interface Stopper {
  /** Why the host stopped the turn, if it did. */
  reason(): Failure | undefined;
  /** Whether the turn has no outcome yet, and is not being stopped. */
  isOpen(): boolean;
  stop(failure: Failure): void;
  /** The normalizer has given an outcome. `broken` means that it threw. */
  concluded(broken: boolean): void;
  /** How the process exited, or nothing if it has answered and stays for another prompt. */
  ended: Promise<Awaited<VendorProcess['exited']> | undefined>;
}

export function createStopper(
  binary: string,
  exchange: Pick<Exchange, 'outcome' | 'control' | 'warn'>,
  vendor: Pick<VendorProcess, 'closeInput' | 'remember' | 'stop' | 'exited'>,
  staysOpen: boolean,
): Stopper {
  let reason: Failure | undefined;
  let state: 'running' | 'ending' | 'over' = 'running';
  let keepProcess = (): void => {};
  const kept = new Promise<undefined>((resolve) => {
    keepProcess = () => resolve(undefined);
  });
  const graces: NodeJS.Timeout[] = [];
  const after = (ms: number, action: () => void): void => {
    if (state !== 'over') graces.push(setTimeout(action, ms));
  };

  return {
    reason: () => reason,
    isOpen: () => state === 'running' && !exchange.outcome(),
    stop(failure) {
      if (reason || state === 'over') return;
      state = 'ending';
      vendor.remember();
      // An answer that has arrived stands; only the wait for the exit is cut short.
      if (!exchange.outcome()) reason = failure;
      after(reason && exchange.control({ type: 'interrupt' }) ? INTERRUPT_GRACE_MS : 0, vendor.stop);
    },
    concluded(broken) {
      const outcome = exchange.outcome();
      if (state === 'over') return;
      if (staysOpen && state === 'running' && !outcome?.error) return keepProcess();
      vendor.closeInput();
      if (broken) return after(0, vendor.stop);
      after(EXIT_GRACE_MS, () => {
        // The wait lapses if that result was withdrawn or replaced.
        if (reason || exchange.outcome() !== outcome) return;
        exchange.warn(`${binary} did not exit after its result, and was ended.`);
        void vendor.stop();
      });
    },
    ended: Promise.race([vendor.exited, kept]).finally(() => {
      state = 'over';
      graces.forEach(clearTimeout);
    }),
  };
}
