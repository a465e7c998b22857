import type { DiffOptions } from '../../../rehearse/diff/diff.js';
import { isInteractive } from '../../output/lines.js';
import { note } from '../../output/output.js';
import { watchRehearsal } from './rehearsal-progress.js';

/**
 * Shows a line for each rehearsal of a diff, one for the one-shot mode and one for the project's own checks.
 * A log has no live lines, so there each part is named once, as it starts.
 */
export function watchDiff(): Pick<DiffOptions, 'onSample' | 'onProgress' | 'onUse' | 'onProject'> & {
  stop(): void;
} {
  const { update, stop } = watchRehearsal();
  const named = new Set<string>();
  const show: typeof update = (part, state, names) => {
    if (!isInteractive(process.stderr) && !named.has(part)) note(`Started: ${part}`);
    named.add(part);
    update(part, state, names);
  };
  let label = '';
  return {
    stop,
    onSample(side, round) {
      label = `--${side}, run ${round}`;
    },
    onProgress: (_id, state, names) => show(label, state, names),
    onUse: (state, name) => show('one-shot mode', state, [name]),
    onProject: (state, name) => show('project', state, [name]),
  };
}
