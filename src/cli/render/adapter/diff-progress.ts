import type { DiffOptions } from '../../../rehearse/diff/diff.js';
import { watchRehearsal } from './rehearsal-progress.js';

/** Shows a line for each rehearsal of a diff, one for the one-shot mode and one for the project's own checks. */
export function watchDiff(): Pick<DiffOptions, 'onSample' | 'onProgress' | 'onUse' | 'onProject'> & {
  stop(): void;
} {
  const { update, stop } = watchRehearsal();
  let label = '';
  return {
    stop,
    onSample(side, round) {
      label = `--${side}, run ${round}`;
    },
    onProgress: (_id, state, names) => update(label, state, names),
    onUse: (state, name) => update('one-shot mode', state, [name]),
    onProject: (state, name) => update('project', state, [name]),
  };
}
