import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Interfaces, Plugin } from '@oclif/core';
import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import { decodeText } from '../../base/text/read-text.js';
import { type Entry, listPath, readList, rootOf } from '../../catalog/plugins/list.js';
import { addFault } from './faults.js';
import { confine } from './guard.js';

/** oclif would run these around every command, with no deadline and with stdout open to them. */
const AROUND_EVERY_COMMAND = ['init', 'prerun', 'postrun', 'finally'];

/** Adds the installed and linked plugins. oclif's own loader names no plugin that it fails on, and has no deadline. */
export async function addOutsidePlugins(config: Interfaces.Config, folder: string): Promise<void> {
  let entries: Entry[];
  try {
    entries = readList(folder).oclif.plugins;
  } catch (error) {
    const hint = error instanceof HarnError && error.hint;
    addFault(listPath(folder), `${messageOf(error)}${hint ? ` ${hint}` : ''}`);
    return;
  }
  const opened = await Promise.all(entries.map((entry) => openPlugin(folder, entry)));
  for (const plugin of opened) {
    if (!plugin) continue;
    if (config.plugins.has(plugin.name)) addFault(plugin.name, 'Another plugin has this name.');
    else config.plugins.set(plugin.name, plugin);
  }
}

/** Reads a plugin's manifest. One that cannot be read is a fault, and gives nothing. */
export async function openPlugin(folder: string, entry: Entry): Promise<Interfaces.Plugin | undefined> {
  const { name, type, tag, url } = entry;
  const root = rootOf(folder, entry);
  const manifest = join(root, 'package.json');
  if (!existsSync(manifest)) {
    addFault(name, `Its package is gone from ${root}. Remove it with: harn plugins uninstall ${name}`);
    return undefined;
  }
  try {
    // oclif would give the manifest that it read first, though a new version has been installed since.
    const pjson = JSON.parse(decodeText(readFileSync(manifest), manifest, 'config'));
    if (pjson.name !== name) throw new Error(`It is now named ${pjson.name}. Link it again.`);
    const plugin = new Plugin({
      root,
      type,
      tag,
      url,
      pjson: { ...pjson, version: String(pjson.version ?? '0.0.0') },
    });
    // For a plugin that has commands and no manifest of them, this imports its code.
    await confine(name, () => plugin.load());
    for (const hook of AROUND_EVERY_COMMAND) delete plugin.hooks[hook];
    return plugin;
  } catch (error) {
    addFault(name, `Its package cannot be loaded: ${messageOf(error)}`);
    return undefined;
  }
}
