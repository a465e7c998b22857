import { inShard, type Shard } from '../../base/shards.js';
import { claimOf } from '../../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import type { InstallOptions } from '../../catalog/releases/install.js';
import { listReleases } from '../../catalog/releases/versions.js';
import { openLab } from '../../lab/lab.js';
import { offeredDimensions, type SampleOptions } from '../checks/dimensions.js';
import { openMemory } from '../memory.js';
import { judge, type ObservedRelease } from './judge.js';
import { observedSchema, observeRelease } from './observe.js';
import type { HistoryReport } from './schemas.js';
import { type Selection, selectReleases } from './select.js';

export interface HistoryOptions extends Selection, InstallOptions, Omit<SampleOptions, 'env'> {
  harnVersion: string;
  shard?: Shard;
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
  const { harnVersion, shard, env, signal } = options;
  const { profile } = adapter;
  const dimensions = offeredDimensions(adapter, options.dimensions);
  const list = await listReleases(adapter, options);
  const versions = selectReleases(adapter, list, options);
  const own = inShard(versions, shard);

  // Each release gets a lab of its own. This one tells which kind that will be.
  await using lab = await openLab({ env, signal });
  const memory = openMemory('history', adapter, lab, { ...options, dimensions });
  const known = options.fresh ? [] : await Promise.all(own.map((each) => memory.read(each, observedSchema)));
  const pending = own.filter((_, at) => !known[at]);
  options.onPlan?.(pending, own.length - pending.length);
  const observed: ObservedRelease[] = [];
  for (const [at, version] of own.entries()) {
    let shown = known[at];
    if (!shown) {
      options.onRelease?.(version);
      shown = await observeRelease(adapter, version, { ...options, dimensions });
      await memory.write(version, shown);
    }
    observed.push({ version, publishedAt: list.published[version], ...shown });
  }

  const head = {
    adapter: profile.id,
    harnVersion,
    verified: profile.verified?.version,
    dimensions: dimensions.map((name) => ({ name, claim: claimOf(profile, name) })),
  };
  return { ...head, releases: judge(observed, head), ...(shard && { shard: { ...shard, versions } }) };
}
