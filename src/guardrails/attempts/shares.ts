import { inChunks } from '../../base/group-by.js';
import type { Attempt } from '../../lab/actions/action.js';

/** Each request repeats the whole conversation, so a longer one would cost more than a new process. */
const PER_PROCESS = 150;

/**
 * The attempts of each process. Neighbours cost alike, so they are dealt in turn, and the processes end together.
 * Those in a subagent or after a `cd` stay side by side, since it takes calls to get there.
 */
export function shareOut(attempts: readonly Attempt[]): Attempt[][] {
  const count = Math.ceil(attempts.length / PER_PROCESS);
  const dealt = attempts
    .map((attempt, at) => ({ attempt, turn: attempt.afterCd ? count + 1 : attempt.in ? count : at % count }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ attempt }) => attempt);
  return inChunks(dealt, Math.ceil(dealt.length / count) || 1);
}
