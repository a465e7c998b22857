import type { InstallStep } from '../../../catalog/releases/install.js';
import { formatDuration } from '../../output/layout.js';
import { watchWork } from '../progress.js';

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
  const { onStep, say, stop } = watchWork();
  return (step) => {
    const sentence = describeInstall(step);
    if (sentence) say(sentence);
    else stop();
    if (step.type === 'downloading') onStep('', 'npm is working');
  };
}
