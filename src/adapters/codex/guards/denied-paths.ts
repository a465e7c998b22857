import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod';
import { fields, json } from '../../../adapter-kit/index.js';
import type { Host } from '../../../sdk/index.js';

const { maybe, objectOf, text } = fields;

const fileSchema = z.object({
  default_permissions: text,
  permissions: maybe(
    z.record(z.string(), objectOf({ extends: text, filesystem: maybe(z.record(z.string(), z.unknown())) })),
  ),
});

const denies = (access: unknown): boolean => access === 'deny' || access === 'none';

/**
 * What the permission profiles chosen in these folders' configs keep from being read, each as a key and, under a key
 * such as `:workspace_roots`, a subpath. The sandbox's profile replaces the operator's, so it must repeat them.
 */
export function deniedPaths(host: Host, folders: string[]): { key: string; subpath?: string }[] {
  const files = folders.flatMap((folder) => {
    try {
      return fileSchema.parse(
        parse(host.readFile(join(folder, 'config.toml')) ?? '', { integersAsBigInt: 'asNeeded' }),
      );
    } catch {
      // Codex does not load such a file either.
      return [];
    }
  });
  const names = new Set(files.flatMap((file) => file.default_permissions ?? []));
  const entries: [string, unknown][] = [];
  // The loop also visits the parents that it adds.
  for (const name of names) {
    for (const profile of files.map((file) => file.permissions?.[name])) {
      if (profile?.extends) names.add(profile.extends);
      entries.push(...Object.entries(profile?.filesystem ?? {}));
    }
  }
  return entries.flatMap(([key, access]) => {
    if (!json.isObject(access)) return denies(access) ? [{ key }] : [];
    return Object.keys(access).flatMap((subpath) => (denies(access[subpath]) ? { key, subpath } : []));
  });
}
