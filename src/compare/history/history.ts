import { claimOf } from '../../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import type { InstallOptions } from '../../catalog/releases/install.js';
import { listReleases } from '../../catalog/releases/versions.js';
import { type LevelOptions, offeredDimensions } from '../../rehearse/levels.js';
import { judge, type ObservedRelease } from './judge.js';
import { observeRelease } from './observe.js';
import { savedSightings } from './saved.js';
import type { HistoryReport } from './schemas.js';
import { type Selection, selectReleases } from './select.js';

export interface HistoryOptions extends Selection, InstallOptions, Partial<Omit<LevelOptions, 'env'>> {
  harnVersion: string;
  /** Counted from 1. */
  shard?: { index: number; count: number };
  /** Rehearse also the releases that an earlier run saved. */
  fresh?: boolean;
  /** Told once, before any download. */
  onPlan?(pending: readonly string[], saved: number): void;
  onRelease?(version: string): void;
}

/** Rehearses the selected releases one at a time. Each is saved as it ends, so a run that is stopped loses one at most. */
export async function runHistory(
  adapter: RegisteredAdapter,
  options: HistoryOptions,
): Promise<HistoryReport> {
  const { harnVersion, shard, timeoutMs, env } = options;
  const { profile } = adapter;
  const dimensions = offeredDimensions(adapter, options.dimensions);
  const list = await listReleases(adapter, options);
  const versions = selectReleases(adapter, list, options);
  const own = versions.filter((_, at) => !shard || at % shard.count === shard.index - 1);

  const saved = savedSightings(adapter, { harnVersion, dimensions, timeoutMs }, env);
  const known = options.fresh ? [] : await Promise.all(own.map(saved.read));
  const pending = own.filter((_, at) => !known[at]);
  options.onPlan?.(pending, own.length - pending.length);
  const observed: ObservedRelease[] = [];
  for (const [at, version] of own.entries()) {
    let sighting = known[at];
    if (!sighting) {
      options.onRelease?.(version);
      sighting = await observeRelease(adapter, version, { ...options, dimensions });
      await saved.write(version, sighting);
    }
    observed.push({ version, publishedAt: list.published[version], ...sighting });
  }

  const head = {
    adapter: profile.id,
    harnVersion,
    verified: profile.verified?.version,
    dimensions: dimensions.map((name) => ({ name, claim: claimOf(profile, name) })),
  };
  return { ...head, releases: judge(observed, head), ...(shard && { shard: { ...shard, versions } }) };
}
