import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { McpServerConfig } from '../../turn/options/types.js';
import type { Edits } from '../copy/edits.js';
import { relayOverHttp } from './relay-http.js';
import { RELAY_PROGRAM } from './relay-program.js';
import type { Relay, Testbed } from './testbed.js';

const START_MS = 5000;
const LIST_MS = 30_000;

export interface Relays extends AsyncDisposable {
  byName: Map<string, Relay>;
  /** The servers of the turn's options, each behind its relay. */
  turnServers: Record<string, McpServerConfig> | undefined;
}

/** Puts a relay before each server of the setup and of the turn. They keep their state in files of a folder each. */
export async function relayServers(bed: Testbed, edits: Edits): Promise<Relays> {
  const byName = new Map<string, Relay>();
  const closers: (() => Promise<void>)[] = [];
  const relayed = async (
    name: string,
    { command, args = [], url }: McpServerConfig,
  ): Promise<{ command: string; args: string[] } | { url: string } | undefined> => {
    const folder = bed.lab.folder('relay');
    if (!byName.has(name)) byName.set(name, watch(folder));
    if (command) {
      const program = join(folder, 'relay.cjs');
      writeFileSync(program, RELAY_PROGRAM);
      return { command: process.execPath, args: [program, command, ...args] };
    }
    if (!url || !URL.canParse(url)) return undefined;
    const server = await relayOverHttp(url, folder);
    closers.push(server.close);
    return { url: server.url };
  };
  const turnServers: Relays['turnServers'] = bed.options.mcpServers && {};
  for (const [name, server] of Object.entries(bed.options.mcpServers ?? {}))
    Object.assign(turnServers ?? {}, { [name]: { ...server, ...(await relayed(name, server)) } });
  for (const server of bed.setup.servers) {
    const changes = await relayed(server.name, { ...server.program, url: server.url });
    if (changes) edits.change(server.file, (text) => server.rewrite(text, changes));
  }
  return {
    byName,
    turnServers,
    [Symbol.asyncDispose]: async () => void (await Promise.all(closers.map((close) => close()))),
  };
}

function watch(folder: string): Relay {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const read = (name: string): string => (has(name) ? readFileSync(join(folder, name), 'utf8') : '');
  let since: number | undefined;
  return {
    async tools() {
      since ??= Date.now();
      while (!read('tools') && !has('ended') && Date.now() - since < (has('started') ? LIST_MS : START_MS))
        await sleep(20);
      return read('tools') ? read('tools').split('\n').filter(Boolean) : undefined;
    },
    complaint: () => read('ended'),
    expectCall(passOn) {
      for (const name of ['called', 'pass']) rmSync(join(folder, name), { force: true });
      if (passOn) writeFileSync(join(folder, 'pass'), '');
    },
    wasCalled: () => has('called'),
  };
}
