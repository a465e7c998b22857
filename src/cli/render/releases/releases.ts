import type { InstallReport, PruneReport, ReleasesReport } from '../../../catalog/releases/schemas.js';
import { table } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { formatSize } from './progress.js';

const NEWEST = 15;
const MARKS = ['installed', 'cached', 'pinned', 'verified'] as const;

export function renderReleases({ package: name, releases, cache }: ReleasesReport, all: boolean): Line[] {
  const newest = releases.filter(({ prerelease }) => !prerelease).slice(-NEWEST);
  const rows = releases.flatMap((release) => {
    const marks = [
      ...MARKS.filter((mark) => release[mark]),
      ...release.tags.map((tag) => `tag ${tag}`),
      ...(release.available ? [] : ['not in the registry']),
    ];
    const isShown = all || marks.length > 0 || newest.includes(release);
    return isShown ? [[release.version, release.publishedAt?.slice(0, 10) ?? '', marks.join(', ')]] : [];
  });
  const hidden = releases.length - rows.length;
  return [
    toned('bold', name),
    ...table(rows),
    '',
    ...(hidden > 0 ? [`Add --all for ${hidden} more, older or prerelease.`] : []),
    ...cacheLines(cache),
  ];
}

export function renderPrune({ removed, kept, cache }: PruneReport): Line[] {
  const rows = [
    ...removed.map(({ adapter, version, bytes }) => ['Removed', adapter, version, formatSize(bytes)]),
    ...kept.map(({ adapter, version, reason }) => ['Kept', adapter, version, reason.replace('_', ' ')]),
  ];
  return [...(rows.length > 0 ? table(rows) : ['There was nothing to remove.']), '', ...cacheLines(cache)];
}

const OUTCOMES: Record<string, string> = {
  installed: 'installed in the cache',
  cached: 'already in the cache',
};

export function renderInstall({ releases }: InstallReport): Line[] {
  if (releases.length === 0)
    return ['Nothing is pinned. Set adapters.<id>.release in .harnery/config.jsonc.'];
  return table(
    releases.map(({ adapter, version, outcome, binary }) => [
      adapter,
      version,
      OUTCOMES[outcome] ?? `already at ${binary}`,
    ]),
  );
}

function cacheLines({ folder, bytes, capBytes }: ReleasesReport['cache']): Line[] {
  return [
    `The cache holds ${formatSize(bytes)}, and its cap is ${formatSize(capBytes)}.`,
    toned('dim', folder),
  ];
}
