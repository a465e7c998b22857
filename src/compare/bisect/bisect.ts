import { HarnError } from '../../base/errors/harn-error.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { openRelease } from '../../catalog/releases/choose.js';
import { isBrokenRelease } from '../../catalog/releases/failure.js';
import type { InstallOptions } from '../../catalog/releases/install.js';
import { releasesBetween } from '../../catalog/releases/range.js';
import { findRelease, listReleases } from '../../catalog/releases/versions.js';
import type { Check } from './checks.js';
import type { BisectReport } from './schemas.js';
import { type Judgement, search } from './search.js';

export interface BisectOptions extends InstallOptions {
  /** A version or a tag. */
  good: string;
  bad: string;
  check: Check;
  onCheck?(version: string, purpose: string, left: number): void;
  onJudged?(version: string, judgement: Judgement): void;
}

/** Finds the first release that fails a check. Only the releases that it tries are downloaded. */
export async function bisect(adapter: RegisteredAdapter, options: BisectOptions): Promise<BisectReport> {
  const list = await listReleases(adapter, options);
  const [good, bad] = [findRelease(adapter, list, options.good), findRelease(adapter, list, options.bad)];
  const versions = releasesBetween(list, good, bad);
  if (versions.length < 2) {
    throw new HarnError('usage', `--good (${good}) must be older than --bad (${bad}).`, {
      hint: 'To find the release that mended something, give a command that exits 0 while it is broken.',
    });
  }
  const finding = await search(versions, async (version, purpose, left) => {
    options.onCheck?.(version, purpose, left);
    const judgement = await judgeRelease(adapter, version, options);
    options.onJudged?.(version, judgement);
    return judgement;
  });
  const head = { generatedAt: new Date().toISOString(), adapter: adapter.profile.id };
  return { ...head, good, bad, releases: versions.length, ...finding };
}

async function judgeRelease(
  adapter: RegisteredAdapter,
  version: string,
  options: BisectOptions,
): Promise<Judgement> {
  try {
    const release = await openRelease(adapter, version, options);
    return await options.check(release).finally(release.close);
  } catch (error) {
    if (isBrokenRelease(error)) return { verdict: 'skip', note: error.message };
    throw error;
  }
}
