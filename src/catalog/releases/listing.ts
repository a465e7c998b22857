import type { Environment } from '../../base/process/launch.js';
import { probeBinary, type Runnable } from '../../turn/binary/binary.js';
import { releasesFolder, slotOf } from '../../turn/binary/cache/layout.js';
import { isIntact } from '../../turn/binary/cache/receipt.js';
import { cacheCapBytes, cachedReleases } from './eviction.js';
import { type NpmOptions, packageOf } from './npm.js';
import type { ReleasesReport } from './schemas.js';
import { compareVersions, isVersion, listReleases } from './versions.js';

/** The registry's releases, and any other that this machine or the config knows of, each with its marks. */
export async function describeReleases(adapter: Runnable, options: NpmOptions): Promise<ReleasesReport> {
  const { env, signal } = options;
  const { id, verified } = adapter.profile;
  const { name } = packageOf(adapter);
  const [list, usual] = await Promise.all([
    listReleases(adapter, options),
    probeBinary({ ...adapter, release: undefined }, env, { signal }),
  ]);
  const installed = usual.state === 'found' ? usual.version : undefined;
  const cached = cachedReleases(env)
    .filter((release) => release.adapter === id && isIntact(slotOf(id, release.version, env).files, name))
    .map(({ version }) => version);
  const served = [...list.stable, ...list.prereleases];
  const known = new Set([
    ...served,
    ...cached,
    installed ?? '',
    adapter.release ?? '',
    verified?.version ?? '',
  ]);
  const releases = [...known]
    .filter(isVersion)
    .sort(compareVersions)
    .map((version) => ({
      version,
      prerelease: version.includes('-'),
      tags: Object.keys(list.tags).filter((tag) => list.tags[tag] === version),
      publishedAt: list.published[version],
      available: served.includes(version),
      installed: version === installed,
      cached: cached.includes(version),
      pinned: version === adapter.release,
      verified: version === verified?.version,
    }));
  return { adapter: id, package: name, releases, cache: describeCache(env) };
}

export function describeCache(env: Environment): ReleasesReport['cache'] {
  const bytes = cachedReleases(env).reduce((sum, release) => sum + release.bytes, 0);
  return { folder: releasesFolder(env), bytes, capBytes: cacheCapBytes(env) };
}
