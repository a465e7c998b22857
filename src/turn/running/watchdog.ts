import type { Failure } from '../../sdk/index.js';
import type { TurnOptions } from '../options/types.js';

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
/** Longer than the ten minutes for which a vendor may run one command in silence. */
const DEFAULT_IDLE_MS = 15 * 60_000;

export const INTERRUPTED: Failure = { code: 'interrupted', message: 'The turn was interrupted.' };

export interface Watchdog {
  /** The vendor has shown life. */
  heard(): void;
  /** Silence does not count while the vendor waits for us. */
  excuse<T>(waiting: Promise<T>): Promise<T>;
  cancel(): void;
}

/** Calls `stop` on the deadline, on a long silence and on the caller's signal. */
export function startWatchdog(
  options: Pick<TurnOptions, 'timeoutMs' | 'idleTimeoutMs' | 'signal'>,
  stop: (failure: Failure) => void,
): Watchdog {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, idleTimeoutMs = DEFAULT_IDLE_MS, signal } = options;
  let excuses = 0;
  const deadline = setTimeout(() => {
    stop({ code: 'timeout', message: `The turn did not finish within ${timeoutMs} ms.` });
  }, timeoutMs);
  const idle = setTimeout(() => {
    if (excuses > 0) idle.refresh();
    else stop({ code: 'stalled', message: `The vendor was silent for ${idleTimeoutMs} ms.` });
  }, idleTimeoutMs);
  const onAbort = (): void => stop(INTERRUPTED);
  signal?.addEventListener('abort', onAbort);

  return {
    heard: () => void idle.refresh(),
    excuse(waiting) {
      excuses += 1;
      return waiting.finally(() => {
        excuses -= 1;
        idle.refresh();
      });
    },
    cancel() {
      clearTimeout(deadline);
      clearTimeout(idle);
      signal?.removeEventListener('abort', onAbort);
    },
  };
}
