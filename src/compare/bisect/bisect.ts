import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { onRelease, withRelease } from '../../catalog/releases/choose.js';
import type { InstallOptions } from '../../catalog/releases/install.js';
import { findRelease, listReleases, releasesBetween } from '../../catalog/releases/versions.js';
import { assumedBy, type Check, type Judgement } from '../checks/check.js';
import { type DiffOptions, diffBuilds } from '../diff/diff.js';
import type { BisectReport } from './schemas.js';
import { search } from './search.js';

export interface BisectOptions extends InstallOptions {
  /** A version or a tag. */
  good: string;
  bad: string;
  check: Check;
  /** With these, the two releases at the boundary are diffed. */
  diff?: DiffOptions;
  onCheck?(version: string, purpose: string, left: number): void;
  onJudged?(version: string, judgement: Judgement): void;
  onDiff?(older: string, newer: string): void;
}

/** Finds the first release that fails a check. Only the releases that it tries are downloaded. */
export async function bisect(adapter: RegisteredAdapter, options: BisectOptions): Promise<BisectReport> {
  const { check, diff } = options;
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
    const judged = await onRelease(adapter, version, options, check.judge);
    const judgement: Judgement = typeof judged === 'string' ? { verdict: 'skip', note: judged } : judged;
    options.onJudged?.(version, judgement);
    return judgement;
  });
  const head = { generatedAt: new Date().toISOString(), adapter: adapter.profile.id, good, bad };
  const report = { ...head, releases: versions.length, ...finding, assumed: assumedBy([check]) };

  const [older, newer] = [finding.lastGood, finding.firstBad ?? finding.candidates.at(-1)];
  if (!diff || !older || !newer) return report;
  options.onDiff?.(older, newer);
  try {
    const [from, to] = [
      await withRelease(adapter, older, options),
      await withRelease(adapter, newer, options),
    ];
    return { ...report, diff: await diffBuilds({ from, to }, diff) };
  } catch (error) {
    options.signal?.throwIfAborted();
    // The search is the answer, so a diff that cannot be made does not take it away.
    return { ...report, diffProblem: messageOf(error) };
  }
}
