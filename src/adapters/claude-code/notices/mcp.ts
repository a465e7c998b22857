import { join } from 'node:path';
import type { Host, Notice, TurnRequest } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import type { Of } from '../messages.js';
import { parseStrictly } from '../settings.js';
import type { Setup } from './replies.js';

const { isObject } = json;

const unavailable = (name: string, why: string): Notice => ({
  code: 'mcp_unavailable',
  message: `The MCP server "${name}" ${why}.`,
});

/** Claude Code says nothing of a `.mcp.json` that it cannot read, or of an entry that it leaves out (2.1.358). */
export function mcpFileNotices(setup: Setup, request: TurnRequest, host: Host): Notice[] {
  if (request.sandbox || request.hermetic || request.vendorArgs?.includes('--strict-mcp-config')) return [];
  const path = join(host.cwd, '.mcp.json');
  const content = parseStrictly(host.readFile(path));
  if (!isObject(content))
    return [
      { code: 'settings_ignored', message: `Claude Code ignores ${path}: it is not a valid JSON object.` },
    ];
  // A sound entry that is absent may have been turned off on purpose.
  const isSound = (entry: unknown): boolean =>
    isObject(entry) && (typeof entry.command === 'string' || Boolean(entry.type && entry.url));
  return Object.entries(isObject(content.mcpServers) ? content.mcpServers : {})
    .filter(([name, entry]) => !isSound(entry) && !setup.mcpServers.some((server) => server.name === name))
    .map(([name]) => unavailable(name, `in ${path} was left out: it needs a command, or a type and a url`));
}

const TROUBLES = new Map<string | undefined, string>([
  ['failed', 'did not start'],
  ['needs-auth', 'needs a login'],
  ['pending', 'had not started when the turn began'],
  [undefined, 'was left out by Claude Code'],
]);

/** Servers are still starting before the prompt, so their state is first known at `init`. */
export function serverNotices({ mcp_servers: servers }: Of<'system'>, request: TurnRequest): Notice[] {
  if (!servers) return [];
  const names = new Set([...servers.map(({ name }) => name), ...Object.keys(request.mcpServers ?? {})]);
  return [...names].flatMap((name) => {
    const why = TROUBLES.get(servers.find((server) => server.name === name)?.status);
    // An account's connectors are listed whether or not the operator ever set them up.
    return why && !name.startsWith('claude.ai ') ? unavailable(name, why) : [];
  });
}
