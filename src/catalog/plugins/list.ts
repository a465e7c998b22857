import { readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { errnoOf, ioError } from '../../base/errors/system-error.js';
import { replaceFile } from '../../base/store/state.js';

// The format is oclif's.
const entrySchema = z.looseObject({
  name: z.string(),
  type: z.enum(['user', 'link']),
  root: z.string().optional(),
  tag: z.string().optional(),
  url: z.string().optional(),
});

const listSchema = z.looseObject({
  dependencies: z.record(z.string(), z.string()).default({}),
  oclif: z.looseObject({ plugins: z.array(entrySchema).default([]) }).default({ plugins: [] }),
});

/** One installed (`user`) or linked plugin. */
export type Entry = z.infer<typeof entrySchema>;

/** The manifest of the folder that holds plugins: npm's `dependencies`, and the entries in order of installation. */
export type PluginList = z.infer<typeof listSchema>;

export const listPath = (folder: string): string => join(folder, 'package.json');

export const rootOf = (folder: string, { name, root }: Entry): string =>
  root ?? join(folder, 'node_modules', name);

export function readList(folder: string): PluginList {
  const path = listPath(folder);
  try {
    return listSchema.parse(JSON.parse(readFileSync(path, 'utf8')), { jitless: true });
  } catch (error) {
    if (errnoOf(error) === 'ENOENT')
      return { name: 'harn', private: true, dependencies: {}, oclif: { schema: 1, plugins: [] } };
    if (errnoOf(error)) throw ioError(`read ${path}`, error);
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new HarnError('config', `The list of plugins in ${path} is damaged (${cause}).`, {
      hint: 'Mend that file, or delete it and install the plugins again.',
    });
  }
}

export async function saveList(folder: string, list: PluginList): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await replaceFile(listPath(folder), `${JSON.stringify(list, undefined, 2)}\n`);
}
