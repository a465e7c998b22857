import type { AcpLaunch, Host, McpServer, Refusal, TurnRequest } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';
import { readSettings, serverFile } from './settings.js';

/** Cline asks about every call, so the policy needs no flag: the host answers. */
export function launch({ effort, mcpServers }: TurnRequest, host: Host): AcpLaunch | Refusal {
  const args = ['--acp', '--auto-approve=false', ...(effort ? [`--thinking=${effort}`] : [])];
  // Otherwise the session runs in a daemon, which outlives the turn and keeps its first caller's environment.
  const env = { CLINE_SESSION_BACKEND_MODE: 'local' };
  if (!mcpServers) return { args, env };

  // 3.0.76 drops the servers that a session names. The file that stands in replaces the operator's, so it has theirs too.
  const path = serverFile(host);
  const own = readSettings(host, path);
  if (!own) return { refusal: `${path} is not valid JSON.`, hint: 'Correct it, or remove it.' };
  const all = {
    ...Object(own.mcpServers),
    ...json.mapValues(mcpServers, (server) => describe(server as McpServer)),
  };
  return {
    args,
    env: { ...env, CLINE_MCP_SETTINGS_PATH: '{file:mcp.json}' },
    files: { 'mcp.json': JSON.stringify({ mcpServers: all }) },
  };
}

const describe = (server: McpServer): object => ({
  transport: server.type === 'http' ? { ...server, type: 'streamableHttp' } : server,
});
