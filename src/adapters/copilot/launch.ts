import type { AcpLaunch, PolicyKind, TurnRequest } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';

const DENIALS: Record<PolicyKind, string[]> = {
  shell: ['--deny-tool=shell'],
  edit: ['--deny-tool=write'],
  // A search names no address, so no rule about addresses stops it.
  web: ['--deny-tool=url', '--excluded-tools=web_search'],
};

/** `allow` needs no flag: the host approves each request. */
export function launch({ model, effort, mcpServers, policy = {} }: TurnRequest): AcpLaunch {
  const denied = Object.entries(policy).filter(([, decision]) => decision === 'deny');
  // 1.0.102 drops a stdio server that a session names, and says nothing.
  const servers = json.mapValues(mcpServers, (server) => ({ ...Object(server), tools: ['*'] }));
  return {
    args: [
      '--acp',
      // Otherwise it runs a newer release from its cache, and not the version that was checked.
      '--no-auto-update',
      ...(model ? [`--model=${model}`] : []),
      ...(effort ? [`--reasoning-effort=${effort}`] : []),
      ...(mcpServers ? ['--additional-mcp-config=@{file:mcp.json}'] : []),
      ...denied.flatMap(([kind]) => DENIALS[kind as PolicyKind]),
    ],
    files: mcpServers && { 'mcp.json': JSON.stringify({ mcpServers: servers }) },
    env: Object.values(policy).includes('ask') ? { COPILOT_ALLOW_ALL: undefined } : {},
  };
}
