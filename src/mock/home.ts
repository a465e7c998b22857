import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { dataFolder, homeFolder, isFolder } from '../config/paths.js';
import type { Environment } from '../process/launch.js';
import { createOwnedScratch } from '../process/owned-scratch.js';
import type { Scratch } from '../process/scratch.js';
import type { Adapter } from '../sdk/index.js';

/** Outside the usual temporary folder if possible: a sandbox may write there, so a CLI warns of a home in it. */
export const createHomeScratch = (): Scratch => createOwnedScratch('mock', '/var/tmp');

/** The folders in which programs keep their own, with the variable that moves each. */
const SHARED_FOLDERS: Record<string, string | undefined> = {
  '.config': 'XDG_CONFIG_HOME',
  '.cache': 'XDG_CACHE_HOME',
  '.local/share': 'XDG_DATA_HOME',
  '.local/state': 'XDG_STATE_HOME',
  '.local': undefined,
  '.': undefined,
};

/**
 * Links the operator's files into a furnished home, so that git, ssh and the like work as ever. What is named after
 * a vendor's CLI is left out, and so is what a redirect has furnished. Gives the variables that lead there.
 */
export function linkOperatorFiles(
  home: string,
  adapters: readonly Adapter[],
  operator: Environment,
): Environment {
  const names = adapters.flatMap(({ profile }) => [profile.id, profile.binary]);
  const isVendors = (entry: string): boolean =>
    names.some((name) =>
      `${entry.replace(/^\./, '')}.`.replace(/[-_]/g, '.').startsWith(`${name.replace(/[-_]/g, '.')}.`),
    );
  // A signing key that was made in the throwaway home would be lost, and no proof could be verified later.
  mkdirSync(dataFolder(operator), { recursive: true, mode: 0o700 });

  const variables: Record<string, string> = { HOME: home };
  for (const [folder, variable] of Object.entries(SHARED_FOLDERS)) {
    const moved = variable && operator[variable];
    const source = moved && isAbsolute(moved) ? moved : join(homeFolder(operator), folder);
    if (moved) variables[variable] = join(home, folder);
    mkdirSync(join(home, folder), { recursive: true });
    for (const entry of isFolder(source) ? readdirSync(source) : []) {
      const link = join(home, folder, entry);
      // In the home itself, an entry without a dot is the operator's own work, whatever its name.
      const hidden = isVendors(entry) && (folder !== '.' || entry.startsWith('.'));
      if (!hidden && !existsSync(link)) symlinkSync(join(source, entry), link);
    }
  }
  return variables;
}
