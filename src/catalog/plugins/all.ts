import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { findNpm } from '../releases/npm.js';
import { type Entry, readList, saveList } from './list.js';
import { installPlugin, type Store } from './manage.js';
import type { Source } from './source.js';
import { TARBALLS } from './tarballs.js';

const NPM_FILES = ['node_modules', 'package-lock.json', 'yarn.lock'];

/** Installs each plugin again from its tag, range or URL. A tarball or a link has no newer version to fetch. */
export async function updatePlugins(store: Store): Promise<Entry[]> {
  const updated: Entry[] = [];
  for (const entry of readList(store.folder).oclif.plugins.filter(isInstalled)) {
    const source = sourceOf(store.folder, entry);
    if (source.type === 'remote') updated.push(await installPlugin(store, source));
  }
  return updated;
}

/** Deletes npm's files and installs each plugin anew. One that fails stays in the list, for another try. */
export async function reinstallPlugins(
  store: Store,
  onFailure: (error: HarnError) => void,
): Promise<Entry[]> {
  const list = readList(store.folder);
  const installed = list.oclif.plugins.filter(isInstalled);
  if (installed.length > 0) findNpm(store.npm, 'reinstall the plugins');
  await remove(store.folder, NPM_FILES);
  await saveList(store.folder, { ...list, dependencies: {} });
  const failed = new Set<Entry>();
  for (const entry of installed) {
    await installPlugin(store, sourceOf(store.folder, entry)).catch((error: unknown) => {
      if (!(error instanceof HarnError) || store.npm.signal?.aborted) throw error;
      failed.add(entry);
      onFailure(error);
    });
  }
  return list.oclif.plugins.filter((entry) => !failed.has(entry));
}

/** Needs no npm, and also clears a damaged list. Linked folders are left as they are. */
export async function removePlugins(folder: string): Promise<Entry[]> {
  let entries: Entry[] = [];
  try {
    entries = readList(folder).oclif.plugins;
  } catch (error) {
    if (!(error instanceof HarnError && error.code === 'config')) throw error;
  }
  await remove(folder, ['package.json', TARBALLS, ...NPM_FILES]);
  return entries;
}

const isInstalled = ({ type }: Entry): boolean => type === 'user';

function sourceOf(folder: string, { name, tag = 'latest', url }: Entry): Source {
  return url?.startsWith('file:')
    ? { type: 'tarball', path: resolve(folder, url.slice('file:'.length)) }
    : { type: 'remote', specifier: url ?? `${name}@${tag}` };
}

async function remove(folder: string, names: readonly string[]): Promise<void> {
  for (const name of names) await rm(join(folder, name), { recursive: true, force: true });
}
