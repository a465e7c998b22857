import type { AcpLaunch, Host, PolicyKind, TurnRequest } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';
import { findSettings, listed, rootOf } from './guardrails/settings.js';

const DENIALS: Record<PolicyKind, string[]> = {
  shell: ['--deny-tool=shell'],
  edit: ['--deny-tool=write'],
  // A search names no address, so no rule about addresses stops it.
  web: ['--deny-tool=url', '--excluded-tools=web_search'],
};

/** Only an interactive session heeds those of a project (1.0.102). As a flag, one that is no address would stop the CLI. */
const deniedUrls = (host: Host): string[] =>
  listed(findSettings(host, rootOf(host)), 'deniedUrls').filter((pattern) =>
    /^(https?:\/\/)?(\*\.)?[a-z][\w-]*(\.[a-z][\w-]*)*(:\d{1,4})?(\/[\w./*-]*)?$/i.test(pattern),
  );

/** `allow` needs no flag: the host approves each request. */
export function launch({ model, effort, mcpServers, policy = {} }: TurnRequest, host: Host): AcpLaunch {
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
      ...deniedUrls(host).map((pattern) => `--deny-url=${pattern}`),
      ...denied.flatMap(([kind]) => DENIALS[kind as PolicyKind]),
    ],
    files: mcpServers && { 'mcp.json': JSON.stringify({ mcpServers: servers }) },
    env: Object.values(policy).includes('ask') ? { COPILOT_ALLOW_ALL: undefined } : {},
  };
}
