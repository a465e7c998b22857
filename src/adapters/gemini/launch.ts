import type { AcpLaunch, Host, PolicyKind, Refusal, TurnRequest } from '../../sdk/index.js';
import { isTrusted, ownPolicyPaths } from './settings.js';
import { TOOLS } from './tools.js';

/** The highest that a user's rule can have: above every approval mode and allow list, and below an administrator. */
const PRIORITY = 999;

/** `allow` needs no rule: the host approves each request, and what the operator's own rules deny stays denied. */
export function launch({ model, mcpServers, policy = {} }: TurnRequest, host: Host): AcpLaunch | Refusal {
  if (mcpServers && !isTrusted(host)) {
    return {
      refusal: 'Gemini CLI starts no MCP server in a folder that it does not trust.',
      hint: 'Trust this folder in Gemini CLI first.',
    };
  }
  const rules = Object.entries(policy)
    .filter(([, decision]) => decision !== 'allow')
    .map(([kind, decision]) =>
      [
        '[[rule]]',
        `toolName = ${JSON.stringify(TOOLS[kind as PolicyKind])}`,
        `decision = "${decision === 'ask' ? 'ask_user' : 'deny'}"`,
        `priority = ${PRIORITY}\n`,
      ].join('\n'),
    );
  const args = ['--acp', ...(model ? [`--model=${model}`] : [])];
  if (rules.length === 0) return { args };
  const paths = ['{file:policy.toml}', ...ownPolicyPaths(host)];
  return {
    args: [...args, ...paths.map((path) => `--policy=${path}`)],
    files: { 'policy.toml': rules.join('\n') },
  };
}
