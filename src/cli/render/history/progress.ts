import type { HistoryOptions } from '../../../history/history.js';
import { watchWork } from '../releases/work-progress.js';
import { releaseCount } from './document.js';

/** Says how much there is to do, and then names each release as its turn comes. */
export function watchHistory(): Pick<HistoryOptions, 'onPlan' | 'onRelease' | 'onProgress'> & {
  stop(): void;
} {
  const { say, ...live } = watchWork();
  let queue: readonly string[] = [];
  return {
    ...live,
    onPlan(pending, saved) {
      queue = pending;
      say(
        `${releaseCount(pending.length)} to rehearse${saved > 0 ? `, and ${saved} saved from an earlier run` : ''}.`,
      );
    },
    onRelease: (version) => say(`Rehearsing ${version} (${queue.indexOf(version) + 1} of ${queue.length}).`),
  };
}
