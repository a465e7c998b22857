import type { TurnRequest } from '../../index.js';

type Servers = TurnRequest['mcpServers'];

const pairs = (values: Readonly<Record<string, string>>): object[] =>
  Object.entries(values).map(([name, value]) => ({ name, value }));

/** A turn's MCP servers, as a session takes them. */
export function sessionServers(servers: Servers = {}): object[] {
  return Object.entries(servers).map(([name, server]) =>
    server.type === 'http'
      ? { type: 'http', name, url: server.url, headers: pairs(server.headers) }
      : { name, command: server.command, args: server.args, env: pairs(server.env) },
  );
}

/**
 * `server/tool` for a tool of one of the turn's own servers. The protocol does not say where a tool comes from, and
 * agents join the two names with `_` or `-`, some after `mcp`. A name that two servers could have is left alone.
 */
export function mcpToolName(name: string, servers: Servers = {}): string | undefined {
  const readings = Object.keys(servers).flatMap((server) => {
    const tool = new RegExp(`^(?:mcp_+)?${server}(?:_+|-|/)([\\w.-]+)$`).exec(name)?.[1];
    return tool ? `${server}/${tool}` : [];
  });
  return readings.length === 1 ? readings[0] : undefined;
}
