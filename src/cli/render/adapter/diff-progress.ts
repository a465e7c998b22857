import type { DiffOptions } from '../../../compare/diff/diff.js';
import { isInteractive } from '../../output/lines.js';
import { note } from '../../output/output.js';
import { watchWork } from '../progress.js';

const BUILDS = { from: 'old build', to: 'new build' };

/**
 * Shows a line for each rehearsal of a diff, one for the one-shot mode and one for the project's own checks.
 * A log has no live lines, so there each part is named once, as it starts.
 */
export function watchDiff(): Pick<DiffOptions, 'progressOf' | 'onUse' | 'onProject'> & {
  stop(): void;
} {
  const { onProgress, stop } = watchWork();
  const named = new Set<string>();
  const show: typeof onProgress = (part, state, names) => {
    if (!isInteractive(process.stderr) && !named.has(part)) note(`Started: ${part}`);
    named.add(part);
    onProgress(part, state, names);
  };
  return {
    stop,
    progressOf: (side, round) => (_id, state, names) =>
      show(`${BUILDS[side]}${round > 1 ? `, repeat ${round - 1}` : ''}`, state, names),
    onUse: (state, name) => show('one-shot mode', state, [name]),
    onProject: (state, name) => show('project', state, [name]),
  };
}
