import { storableNote } from '../../catalog/records/observation.js';
import { claimOf } from '../../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { openRelease } from '../../catalog/releases/choose.js';
import { isBrokenRelease } from '../../catalog/releases/failure.js';
import type { InstallOptions } from '../../catalog/releases/install.js';
import { fallsShort, type LevelOptions, rehearseLevels, type Seen } from '../../rehearse/levels.js';

/** What one release showed, before it is compared with any other. */
export interface Sighting {
  problem?: string;
  cells: Record<string, Pick<Seen, 'observed' | 'note'>>;
}

/** Installs and rehearses a release. What falls short is tried again, and counts only if it does so twice. */
export async function observeRelease(
  adapter: RegisteredAdapter,
  version: string,
  options: LevelOptions & InstallOptions,
): Promise<Sighting> {
  const release = await openRelease(adapter, version, options).catch((error: unknown) => {
    if (isBrokenRelease(error)) return error.message;
    throw error;
  });
  if (typeof release === 'string') return { problem: storableNote(release), cells: {} };
  try {
    const { problem, seen } = await rehearseLevels(release.adapter, options);
    if (problem) return { problem: `harn could not drive it. ${storableNote(problem)}`, cells: {} };
    const dimensions = options.dimensions.filter((name) => {
      const observed = seen[name]?.observed;
      return observed && fallsShort(observed, claimOf(adapter.profile, name));
    });
    if (dimensions.length > 0) {
      const again = await rehearseLevels(release.adapter, { ...options, dimensions });
      for (const name of dimensions.filter((each) => again.seen[each]?.observed !== seen[each]?.observed))
        seen[name] = {
          note: `It fell short once, and not when tried again. ${seen[name]?.note ?? ''}`.trim(),
        };
    }
    const cells = Object.entries(seen).map(([name, { observed, note }]) => [name, { observed, note }]);
    return { cells: Object.fromEntries(cells) };
  } finally {
    release.close();
  }
}
