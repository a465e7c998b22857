import { join } from 'node:path';
import { root } from '../../scripts/lib/project.js';
import { withRelease } from '../../src/catalog/releases/choose.ts';

/** Where the slow suite and the benchmark keep the releases that they install from the real registry. */
export const CACHE_ENV = { XDG_CACHE_HOME: process.env.HARN_TEST_CACHE ?? join(root, '.cache') };

/** Installs these releases, unless they are cached. A world that is given `CACHE_ENV` then finds them by version. */
export async function cacheReleases(adapter, ...versions) {
  for (const version of versions)
    await withRelease(adapter, version, { env: { ...process.env, ...CACHE_ENV } });
}
