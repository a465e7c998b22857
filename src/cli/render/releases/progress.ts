import type { InstallStep } from '../../../releases/install.js';
import { formatDuration, wrap } from '../../output/layout.js';
import { toned } from '../../output/lines.js';
import { note } from '../../output/output.js';
import { type Progress, showProgress } from '../../output/progress.js';

export function formatSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** A step of an install in a sentence, for a command that draws its own progress. */
export function describeInstall(step: InstallStep): string | undefined {
  switch (step.type) {
    case 'waiting':
      return `Waiting for process ${step.pid}, which is installing ${step.spec}.`;
    case 'changed':
      return `The cached ${step.spec} has been changed, so it is replaced.`;
    case 'deprecated':
      return `${step.spec} is deprecated: ${step.reason}`;
    case 'downloading':
      return step.bytes === undefined
        ? `Downloading ${step.spec} (size unknown).`
        : `Downloading ${step.spec} (${step.hasMore ? 'at least ' : ''}${formatSize(step.bytes)} unpacked).`;
    case 'installed':
      return `Installed ${step.spec} (${formatSize(step.bytes)}) in ${formatDuration(step.durationMs)}.`;
    case 'evicted':
      return `Removed to keep the cache within its cap: ${step.releases.map(({ adapter, version }) => `${adapter} ${version}`).join(', ')}.`;
    case 'failed':
      return undefined;
  }
}

/** Prints each step on stderr, and on a terminal a clock while npm works. */
export function watchInstalls(): (step: InstallStep) => void {
  let clock: Progress | undefined;
  return (step) => {
    clock?.stop();
    clock = undefined;
    const sentence = describeInstall(step);
    if (sentence) note(...wrap(sentence));
    if (step.type !== 'downloading') return;
    const started = Date.now();
    clock = showProgress(() => [
      toned('dim', `npm is working: ${Math.floor((Date.now() - started) / 1000)} s`),
    ]);
  };
}
