import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import { type DiffOptions, diffBuilds } from '../compare/diff/diff.js';
import type { DiffReport } from '../compare/diff/schemas.js';
import { watchDiff } from './render/adapter/diff-progress.js';
import { claimSignal } from './signals.js';

/** Diffs two installed builds in the operator's environment, with progress on stderr, until Ctrl-C. */
export function diffWithProgress(
  builds: Record<'from' | 'to', RegisteredAdapter>,
  options: Omit<DiffOptions, 'env'>,
): Promise<DiffReport> {
  const { stop, ...progress } = watchDiff();
  return diffBuilds(builds, { ...options, ...progress, env: process.env, signal: claimSignal() }).finally(
    stop,
  );
}
