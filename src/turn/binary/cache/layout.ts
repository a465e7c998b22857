import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { EXACT_VERSION } from '../../../base/config/exact-version.js';
import { cacheFolder } from '../../../base/config/paths.js';
import { HarnError } from '../../../base/errors/harn-error.js';
import type { Environment } from '../../../base/process/launch.js';

/** Where one release is kept. Its folder also holds the lock, and any install that is under way. */
export interface ReleaseSlot {
  adapter: string;
  version: string;
  folder: string;
  /** The installed release. It appears whole, by a rename. */
  files: string;
  /** Holds a claim for each process that uses the release. Its time of change is the last use. */
  users: string;
}

/** Under a release's files. It holds the launcher alone. */
export const LAUNCHER_FOLDER = 'node_modules/.harn';

export const releasesFolder = (env: Environment): string => join(cacheFolder(env), 'releases');

export function slotOf(adapter: string, version: string, env: Environment): ReleaseSlot {
  if (!EXACT_VERSION.test(version))
    throw new HarnError('usage', `"${version}" is not an exact version.`, { hint: 'Write it like 1.2.3.' });
  const folder = join(releasesFolder(env), adapter, version);
  return { adapter, version, folder, files: join(folder, 'files'), users: join(folder, 'users') };
}

/** Every slot, whether or not a release is in it. */
export function allSlots(env: Environment): ReleaseSlot[] {
  return foldersIn(releasesFolder(env)).flatMap((adapter) =>
    foldersIn(join(releasesFolder(env), adapter))
      .filter((version) => EXACT_VERSION.test(version))
      .map((version) => slotOf(adapter, version, env)),
  );
}

function foldersIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}
