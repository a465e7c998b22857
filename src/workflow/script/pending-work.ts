import { setImmediate as nextTurn } from 'node:timers/promises';

/** What a script has begun, whether or not it awaits it. */
export interface PendingWork {
  track(work: Promise<unknown>): void;
  isBusy(): boolean;
  /** Resolves when all tracked work has ended. */
  idle(): Promise<void>;
}

export function trackPendingWork(): PendingWork {
  const pending = new Set<Promise<unknown>>();
  return {
    track(work) {
      const done = (): boolean => pending.delete(settled);
      const settled: Promise<unknown> = work.then(done, done);
      pending.add(settled);
    },
    isBusy: () => pending.size > 0,
    async idle() {
      // What was not awaited may, on ending, start more.
      do {
        await Promise.all(pending);
        await nextTurn();
      } while (pending.size > 0);
    },
  };
}
