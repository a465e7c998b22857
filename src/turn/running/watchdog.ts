import type { Failure, TurnError, VendorEvent } from '../../sdk/index.js';
import { classify } from '../../sdk/kit/classify.js';
import type { TurnOptions } from '../options/types.js';

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
/** Longer than the ten minutes for which a vendor may run one command in silence. */
const DEFAULT_IDLE_MS = 15 * 60_000;

export const INTERRUPTED: Failure = { code: 'interrupted', message: 'The turn was interrupted.' };

export interface Watchdog {
  /** The vendor has shown life. */
  heard(): void;
  /** Takes each event, to tell at a deadline whether the vendor was only trying a request again. */
  saw(event: VendorEvent): void;
  /** Silence does not count while the vendor waits for us. */
  excuse<T>(waiting: Promise<T>): Promise<T>;
  cancel(): void;
}

/** Calls `stop` on the deadline, on a long silence and on the caller's signal. */
export function startWatchdog(
  options: Pick<TurnOptions, 'timeoutMs' | 'idleTimeoutMs' | 'signal'>,
  stop: (failure: Failure | TurnError) => void,
): Watchdog {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, idleTimeoutMs = DEFAULT_IDLE_MS, signal } = options;
  let excuses = 0;
  let retrying: string | undefined;
  const expire = (code: 'timeout' | 'stalled', message: string): void => {
    if (retrying === undefined) return void stop({ code, message });
    const cause = classify(retrying, Number(/\b[45]\d\d\b/.exec(retrying)?.[0]) || undefined);
    const what = cause === 'rate_limit' ? 'that a rate limit refused' : 'that failed';
    const retryable = code === 'stalled' || ['rate_limit', 'upstream', 'vendor'].includes(cause);
    stop({ code, message: `${message} It was still retrying a request ${what}: ${retrying}`, retryable });
  };
  const deadline = setTimeout(
    () => expire('timeout', `The turn did not finish within ${timeoutMs} ms.`),
    timeoutMs,
  );
  const idle = setTimeout(() => {
    if (excuses > 0) idle.refresh();
    else expire('stalled', `The vendor was silent for ${idleTimeoutMs} ms.`);
  }, idleTimeoutMs);
  const onAbort = (): void => stop(INTERRUPTED);
  signal?.addEventListener('abort', onAbort);

  return {
    heard: () => void idle.refresh(),
    saw(event) {
      if (event.type === 'retry') retrying = event.message;
      else if (['text_delta', 'message', 'tool', 'round', 'compaction'].includes(event.type))
        retrying = undefined;
    },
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
