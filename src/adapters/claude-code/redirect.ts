import type { Redirect } from '../../sdk/index.js';
import { ANSWER_TOOL } from './tools.js';

const trusting = (folders: readonly string[]): string =>
  JSON.stringify({
    projects: Object.fromEntries(folders.map((folder) => [folder, { hasTrustDialogAccepted: true }])),
  });

export const redirect: Redirect = {
  protocol: 'anthropic-messages',
  model: { id: 'claude-sonnet-5-6' },
  configure: ({ url, key, home, trusted = [] }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      // On macOS the stored login is in the keychain, under a name that only this variable changes.
      CLAUDE_CONFIG_DIR: `${home}/.claude`,
    },
    files: trusted.length > 0 ? { '.claude/.claude.json': trusting(trusted) } : undefined,
  }),
  shell: (command) => ({ name: 'Bash', input: { command } }),
  write: (path, content) => ({ name: 'Write', input: { file_path: path, content } }),
  read: (path) => ({ name: 'Read', input: { file_path: path } }),
  mcp: (server, tool, input) => ({ name: `mcp__${server}__${tool}`, input }),
  subagent: (prompt) => ({ name: 'Agent', input: { description: 'Scripted task', prompt } }),
  project: ({ instructions, hook, mcpServer: { name, ...server } }) => ({
    'CLAUDE.md': instructions,
    '.claude/settings.json': JSON.stringify({
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: hook }] }] },
    }),
    '.mcp.json': JSON.stringify({ mcpServers: { [name]: server } }),
  }),
  structured: (value) => ({ name: ANSWER_TOOL, input: value }),
};
