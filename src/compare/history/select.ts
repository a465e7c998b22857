import { HarnError } from '../../base/errors/harn-error.js';
import { findRelease, type ReleaseList, releasesBetween } from '../../catalog/releases/versions.js';
import type { Adapter } from '../../sdk/index.js';

export interface Selection {
  since?: string;
  until?: string;
  last?: number;
  every?: number;
}

/** The releases of a history, oldest first. `every` counts from the old end, so a new release shifts no other. */
export function selectReleases(adapter: Adapter, list: ReleaseList, selection: Selection): string[] {
  const { since, until, last, every = 1 } = selection;
  const oldest = since === undefined ? list.stable[0] : findRelease(adapter, list, since);
  const newest = until === undefined ? list.stable.at(-1) : findRelease(adapter, list, until);
  const range = oldest && newest ? releasesBetween(list, oldest, newest) : [];
  if (range.length === 0) {
    throw new HarnError(
      'usage',
      `There is no release from ${oldest ?? 'the first'} up to ${newest ?? 'now'}.`,
      {
        hint: `--since names the older end, and --until the newer. See: harn adapter releases ${adapter.profile.id}`,
      },
    );
  }
  return range.filter((_, at) => at % every === 0 || at === range.length - 1).slice(last ? -last : 0);
}
