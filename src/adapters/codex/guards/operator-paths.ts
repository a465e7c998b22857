import { join } from 'node:path';
import * as z from 'zod';
import { fields, json, setup } from '../../../adapter-kit/index.js';
import type { Host } from '../../../sdk/index.js';

const { maybe, objectOf, text } = fields;

export const profilesSchema = objectOf({
  default_permissions: text,
  permissions: maybe(
    z.record(z.string(), objectOf({ extends: text, filesystem: maybe(z.record(z.string(), z.unknown())) })),
  ),
});

/** One line of a permission profile. */
export interface PathEntry {
  /** An absolute path or pattern, or a name of Codex's such as `:minimal`. */
  key: string;
  /** Only under such a name. */
  subpath?: string;
  access: unknown;
}

export const denies = ({ access }: PathEntry): boolean => access === 'deny' || access === 'none';

/**
 * The lines of the permission profiles that these config files choose, parents' last, and nothing if they choose none.
 * The sandbox's profile replaces the operator's, so it must repeat their limits.
 */
export function operatorPaths(host: Host, configFiles: string[]): PathEntry[] {
  // Codex does not load a file that does not parse either.
  const files = configFiles.flatMap((path) => profilesSchema.parse(setup.read(host, path)) ?? []);
  const names = new Set(files.flatMap((file) => file.default_permissions ?? []));
  const entries: [string, unknown][] = [];
  // The loop also visits the parents that it adds.
  for (const name of names) {
    // Each of Codex's own profiles may read everything.
    if (name.startsWith(':')) entries.push([':root', 'read']);
    for (const profile of files.map((file) => file.permissions?.[name])) {
      if (profile?.extends) names.add(profile.extends);
      entries.push(...Object.entries(profile?.filesystem ?? {}));
    }
  }
  return entries.flatMap(([name, value]): PathEntry[] => {
    const key = /^~(\/|$)/.test(name) ? join(host.home, name.slice(1)) : name;
    const lines = json.isObject(value) ? Object.entries(value) : [['.', value] as const];
    // A number is a setting, such as how deep patterns are searched.
    return lines
      .filter(([, access]) => typeof access === 'string')
      .map(([subpath, access]) => {
        if (key.startsWith('/')) return { key: join(key, subpath), access };
        return subpath === '.' ? { key, access } : { key, subpath, access };
      });
  });
}
