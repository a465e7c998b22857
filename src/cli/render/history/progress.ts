import { counted } from '../../../base/text/counted.js';
import type { HistoryOptions } from '../../../compare/history/history.js';
import { watchWork } from '../progress.js';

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
        `${counted(pending.length, 'release')} to rehearse${saved > 0 ? `, and ${saved} saved from an earlier run` : ''}.`,
      );
    },
    onRelease: (version) => say(`Rehearsing ${version} (${queue.indexOf(version) + 1} of ${queue.length}).`),
  };
}
