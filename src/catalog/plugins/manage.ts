import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import { createScratch } from '../../base/process/scratch.js';
import { isBrokenRelease, type NpmOptions, runNpm } from '../releases/npm.js';
import { type Entry, listPath, readList, saveList } from './list.js';
import { readManifest } from './manifest.js';
import type { Source } from './source.js';
import { dropUnusedTarballs, keepTarball } from './tarballs.js';

export interface Store {
  /** Holds the list, `node_modules` and the copies of tarballs. */
  folder: string;
  npm: NpmOptions;
  /** The names of harn and its built-in plugins. */
  reserved: readonly string[];
}

const INSTALL = ['install', '--omit=dev', '--save', '--save-prod'];

/** A failure leaves every plugin as it was, an earlier version of this one included. */
export async function installPlugin(store: Store, source: Source): Promise<Entry> {
  const { folder, npm } = store;
  const list = readList(folder);
  const shown = source.type === 'tarball' ? source.path : source.specifier;
  const action = `install ${shown}`;

  // A trial in an empty folder, with no install script, tells the package's name and whether it is a plugin.
  const trial = createScratch('plugin');
  try {
    await writeFile(listPath(trial.path), '{}');
    const tried = source.type === 'tarball' ? await keepTarball(trial.path, source.path) : shown;
    await change(npm, trial.path, [...INSTALL, '--ignore-scripts', '--', tried], action);
    const [installed = ''] = Object.keys(readList(trial.path).dependencies);
    const { name } = await readManifest(join(trial.path, 'node_modules', installed), shown, store.reserved);
    if (name !== installed)
      throw new HarnError('usage', `${shown} is an alias.`, { hint: `Install ${name} by its own name.` });

    await saveList(folder, list);
    const specifier = source.type === 'tarball' ? await keepTarball(folder, source.path) : shown;
    await change(npm, folder, [...INSTALL, '--', specifier], action);
    const fromRegistry = specifier === name || specifier.startsWith(`${name}@`);
    const origin = fromRegistry ? { tag: specifier.slice(name.length + 1) || 'latest' } : { url: specifier };
    return await enter(folder, { name, type: 'user', ...origin });
  } finally {
    await Promise.all([trial.remove(), dropUnusedTarballs(folder)]);
  }
}

/** Uses a package where it is. With `install`, dependencies that it lacks are fetched first. */
export async function linkPlugin(store: Store, path: string, install: boolean): Promise<Entry> {
  const root = resolve(path);
  if (!isFolder(root)) {
    throw new HarnError('usage', `${root} is not a folder.`, {
      hint: existsSync(root) ? `For a tarball, use: harn plugins install ${path}` : 'Check the path.',
    });
  }
  const { name, dependencies = {} } = await readManifest(root, root, store.reserved);
  if (install && Object.keys(dependencies).length > 0 && !isFolder(join(root, 'node_modules'))) {
    await change(store.npm, root, ['install'], `install the dependencies of ${name}`);
  }
  return enter(store.folder, { name, type: 'link', root });
}

/** The entry with this name, or the link to this folder. */
export function findPlugin(folder: string, typed: string): Entry {
  const { plugins } = readList(folder).oclif;
  const entry =
    plugins.find(({ name }) => name === typed) ?? plugins.find(({ root }) => root === resolve(typed));
  if (entry) return entry;
  const names = plugins.map(({ name }) => name);
  throw new HarnError('usage', `No plugin "${typed}" is installed or linked.`, {
    hint:
      names.length > 0
        ? suggest(typed, names)
        : 'There are none. A built-in adapter is switched off in the config.',
  });
}

/** Runs none of the plugin's code, so it works on a broken one. A linked folder is left as it is. */
export async function uninstallPlugin({ folder, npm }: Store, { name }: Entry): Promise<void> {
  if (Object.hasOwn(readList(folder).dependencies, name)) {
    await change(npm, folder, ['uninstall', '--save', '--ignore-scripts', '--', name], `uninstall ${name}`);
  }
  const list = readList(folder);
  list.oclif.plugins = list.oclif.plugins.filter((entry) => entry.name !== name);
  await saveList(folder, list);
  await dropUnusedTarballs(folder);
}

/** A plugin is no release, so npm's complaint about the package is a plain failure to install. */
async function change(npm: NpmOptions, folder: string, args: string[], action: string): Promise<void> {
  await runNpm(folder, args, action, npm).catch((error: unknown) => {
    if (!isBrokenRelease(error)) throw error;
    throw new HarnError('install', error.message, { hint: "Add --verbose for all of npm's output." });
  });
}

/** An entry that replaces another keeps its place, and with it its claim to an adapter id. */
async function enter(folder: string, entry: Entry): Promise<Entry> {
  const list = readList(folder);
  const { plugins } = list.oclif;
  const replaces = ({ name, root }: Entry): boolean => name === entry.name || (!!root && root === entry.root);
  const at = plugins.findIndex(replaces);
  list.oclif.plugins = plugins
    .filter((old) => !replaces(old))
    .toSpliced(at === -1 ? plugins.length : at, 0, entry);
  await saveList(folder, list);
  return entry;
}
