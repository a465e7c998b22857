import type { InstallEvent } from '../../../catalog/releases/install.js';
import { formatDuration } from '../../output/layout.js';
import { watchWork } from '../progress.js';

export function formatSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** An event of an install in a sentence, for a command that draws its own progress. */
function describeInstall(event: InstallEvent): string | undefined {
  switch (event.type) {
    case 'waiting':
      return `Waiting for process ${event.pid}, which is installing ${event.spec}.`;
    case 'changed':
      return `The cached ${event.spec} has been changed, so it is replaced.`;
    case 'deprecated':
      return `${event.spec} is deprecated: ${event.reason}`;
    case 'downloading':
      return event.bytes === undefined
        ? `Downloading ${event.spec} (size unknown).`
        : `Downloading ${event.spec} (${event.hasMore ? 'at least ' : ''}${formatSize(event.bytes)} unpacked).`;
    case 'installed':
      return `Installed ${event.spec} (${formatSize(event.bytes)}) in ${formatDuration(event.durationMs)}.`;
    case 'evicted':
      return `Removed to keep the cache within its cap: ${event.releases.map(({ adapter, version }) => `${adapter} ${version}`).join(', ')}.`;
    case 'failed':
      return undefined;
  }
}

/** Prints each event on stderr, and on a terminal a clock while npm works. */
export function watchInstalls(): (event: InstallEvent) => void {
  const { onStep, say, stop } = watchWork();
  return (event) => {
    const sentence = describeInstall(event);
    if (sentence) say(sentence);
    else stop();
    if (event.type === 'downloading') onStep('', 'npm is working');
  };
}
