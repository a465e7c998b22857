import { probeBinary, type Runnable } from '../../turn/binary/binary.js';
import { holdCached } from '../../turn/binary/cache/cached.js';
import { type InstallOptions, installRelease } from './install.js';
import type { InstallReport } from './schemas.js';

/** Makes each pinned release available. One that is on PATH already is not downloaded. */
export async function installPins(
  adapters: readonly Runnable[],
  options: InstallOptions,
): Promise<InstallReport> {
  const { env, signal } = options;
  const releases: InstallReport['releases'] = [];
  for (const { release: version, ...adapter } of adapters) {
    if (!version) continue;
    const pin = { adapter: adapter.profile.id, version };
    const usual = await probeBinary(adapter, env, { signal });
    if (usual.state === 'found' && usual.version === version) {
      releases.push({ ...pin, outcome: 'present', binary: usual.path });
      continue;
    }
    const cached = await holdCached(adapter, version, env);
    const { binary } = cached ?? (await installRelease(adapter, version, options));
    releases.push({ ...pin, outcome: cached ? 'cached' : 'installed', binary });
  }
  return { releases };
}
