import { createHash } from 'node:crypto';
import type { ProjectSetup } from '../../sdk/index.js';

const quote = JSON.stringify;

export function projectFiles({
  folder,
  instructions,
  hook,
  mcpServer,
}: ProjectSetup): Record<string, string> {
  // Codex trusts a hook by the hash of this JSON, with every default filled in and the keys in order.
  const group = { hooks: [{ async: false, command: hook, timeout: 600, type: 'command' }], matcher: 'Bash' };
  const hash = createHash('sha256')
    .update(quote({ event_name: 'pre_tool_use', ...group }))
    .digest('hex');
  const key = `${folder}/.codex/hooks.json:pre_tool_use:0:0`;
  const { name, command, args } = mcpServer;
  return {
    'AGENTS.md': instructions,
    '.codex/hooks.json': quote({ hooks: { PreToolUse: [group] } }),
    '.codex/config.toml': `[mcp_servers.${name}]\ncommand = ${quote(command)}\nargs = ${quote(args)}\n`,
    '~/.codex/config.toml': `\n[hooks.state.${quote(key)}]\ntrusted_hash = "sha256:${hash}"\n`,
  };
}
