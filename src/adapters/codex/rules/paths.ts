// How the lines of a permission profile are read and written.
import { join } from 'node:path';
import * as z from 'zod';
import type { Host } from '../../../sdk/index.js';
import { fields, json, setup } from '../../../sdk/kit/index.js';

const { objectOf, recordOf, text } = fields;

const profilesSchema = objectOf({
  default_permissions: text,
  permissions: recordOf(objectOf({ extends: text, filesystem: recordOf(z.unknown()) })),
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

export const placeOf = ({ key, subpath = '' }: PathEntry, cwd: string): string =>
  join(/^:(workspace|project)_roots$/.test(key) ? cwd : key, subpath);

/** A profile's lines as they are written. A number is a setting, such as how deep patterns are searched. */
export const linesOf = (filesystem: Record<string, unknown> = {}): PathEntry[] =>
  Object.entries(filesystem)
    .flatMap(([key, value]): PathEntry[] =>
      json.isObject(value)
        ? Object.entries(value).map(([subpath, access]) => ({ key, subpath, access }))
        : [{ key, access: value }],
    )
    .filter(({ access }) => typeof access === 'string');

/**
 * The lines of the permission profiles that these config files choose, parents' last, and nothing if they choose none.
 * The sandbox's profile replaces the operator's, so it must repeat their limits.
 */
export function operatorPaths(host: Host, configFiles: string[]): PathEntry[] {
  // Codex does not load a file that does not parse either.
  const files = configFiles.flatMap((path) => profilesSchema.parse(setup.read(host, path)) ?? []);
  const names = new Set(files.flatMap((file) => file.default_permissions ?? []));
  const entries: PathEntry[] = [];
  // The loop also visits the parents that it adds.
  for (const name of names) {
    // Each of Codex's own profiles may read everything.
    if (name.startsWith(':')) entries.push({ key: ':root', access: 'read' });
    for (const profile of files.map((file) => file.permissions?.[name])) {
      if (profile?.extends) names.add(profile.extends);
      entries.push(...linesOf(profile?.filesystem));
    }
  }
  return entries.map(({ key: written, subpath = '.', access }) => {
    const key = /^~(\/|$)/.test(written) ? join(host.home, written.slice(1)) : written;
    if (key.startsWith('/')) return { key: join(key, subpath), access };
    return subpath === '.' ? { key, access } : { key, subpath, access };
  });
}

/** TOML's basic strings are JSON's, but for DEL. */
export const toml = (text: string): string => JSON.stringify(text).replaceAll('\u007f', '\\u007f');

const inlineTable = (entries: Iterable<[string, string]>): string =>
  `{${[...entries].map(([key, value]) => `${toml(key)}=${value}`).join(',')}}`;

/** A later line for a path replaces an earlier one. `none` is the word for `deny` that older builds know too. */
export function filesystemTable(entries: PathEntry[]): string {
  const table = new Map<string, Map<string, string>>();
  for (const { key, subpath = '.', access } of entries)
    table.set(key, new Map(table.get(key)).set(subpath, `"${access === 'deny' ? 'none' : access}"`));
  const accessOf = (lines: Map<string, string>): string =>
    (lines.size === 1 && lines.get('.')) || inlineTable(lines);
  return inlineTable([...table].map(([key, lines]) => [key, accessOf(lines)]));
}
