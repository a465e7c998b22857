import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { McpServerConfig } from '../../turn/options/types.js';
import type { Edits } from '../copy/edits.js';
import { relayOverHttp } from './relay-http.js';
import { answersWith, RELAY_PROGRAM } from './relay-program.js';
import { watchRelay } from './relay-watch.js';
import type { Relay, Testbed } from './testbed.js';

export interface Relays extends AsyncDisposable {
  byName: Map<string, Relay>;
  /** The servers of the turn's options, each behind its relay. */
  turnServers: Record<string, McpServerConfig> | undefined;
}

type Target = { command: string; args: string[] } | { url: string };

/** Puts a relay before each server of the setup and of the turn. They keep their state in files of a folder each. */
export async function relayServers(bed: Testbed, edits: Edits): Promise<Relays> {
  const byName = new Map<string, Relay>();
  const folders = new Map<string, string>();
  const closers: (() => Promise<void>)[] = [];
  // Of two servers of one name, the CLI starts one, so they share a folder.
  const folderOf = (name: string, known = name): string => {
    const folder = folders.get(name) ?? bed.lab.folder('relay');
    folders.set(name, folder);
    const ofHooks = bed.setup.hooks.flatMap(({ calls }) =>
      calls?.startsWith(`${name}/`) ? calls.slice(name.length + 1) : [],
    );
    writeFileSync(join(folder, 'hooks.json'), JSON.stringify(ofHooks));
    byName.set(name, { name: known, ...watchRelay(folder, (tools) => bed.listings?.set(name, tools)) });
    return folder;
  };
  const overStdio = (folder: string, words: readonly string[]): Target => {
    writeFileSync(join(folder, 'relay.cjs'), RELAY_PROGRAM);
    return { command: process.execPath, args: [join(folder, 'relay.cjs'), ...words] };
  };
  const relayed = async (
    name: string,
    { command, args = [], url }: McpServerConfig,
  ): Promise<Target | undefined> => {
    const folder = folderOf(name);
    if (command) return overStdio(folder, [command, ...args]);
    if (!url || !/^(https?:|\$)/i.test(url)) return undefined;
    const { prefix, close } = await relayOverHttp(folder);
    closers.push(close);
    return { url: prefix + url };
  };
  const turnServers: Record<string, McpServerConfig> = {};
  for (const [name, server] of Object.entries(bed.options.mcpServers ?? {}))
    turnServers[name] = { ...server, ...(await relayed(name, server)) };
  for (const [name, tools] of bed.replayed ?? []) {
    // A turn's option takes fewer names than a project's file.
    const known = name.replace(/(?:[^\w-]|_)+/g, '_');
    const folder = folderOf(name, known);
    writeFileSync(join(folder, 'own.json'), JSON.stringify(answersWith(tools)));
    turnServers[known] = overStdio(folder, []);
  }
  for (const server of bed.setup.servers) {
    const changes = await relayed(server.name, { ...server.program, url: server.url });
    if (changes) edits.change(server.file, (text) => server.rewrite(text, changes));
  }
  return {
    byName,
    turnServers: Object.keys(turnServers).length > 0 ? turnServers : undefined,
    [Symbol.asyncDispose]: async () => void (await Promise.all(closers.map((close) => close()))),
  };
}
