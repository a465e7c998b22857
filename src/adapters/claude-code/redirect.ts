import type { Redirect, RedirectTarget } from '../../sdk/index.js';
import { paths } from '../../sdk/kit/index.js';
import { followUp, promptIn, readResult } from './read-result.js';
import { ANSWER_TOOL } from './tools.js';
import { trust } from './trust.js';
import { NO_PREFLIGHT, userSettings } from './user-settings.js';

/** Outside a repository of its own, Claude Code asks for trust in whichever folder above has a `.git`. */
const trusting = ({
  purpose,
  trusted = [],
}: Pick<RedirectTarget, 'purpose' | 'trusted'>): { projects: object } => ({
  projects: Object.fromEntries(
    (purpose === 'test' ? trusted.flatMap(paths.upwards) : trusted).map((folder) => [
      folder,
      { hasTrustDialogAccepted: true },
    ]),
  ),
});

export const redirect: Redirect = {
  protocol: 'anthropic-messages',
  callsProtocolOwner: true,
  model: { id: 'claude-sonnet-5-6' },
  configure: ({ purpose, url, key, home, trusted = [], retries = 0 }) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: String(retries),
      // Without this, the `env` of any settings file beats the environment, and can name another endpoint.
      CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1',
      // The tools of a server that is still starting would pass for blocked.
      ...(purpose === 'test' && { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: '30000' }),
      // On macOS the stored login is in the keychain, under a name that only this variable changes.
      CLAUDE_CONFIG_DIR: `${home}/.claude`,
    },
    files: {
      ...(trusted.length > 0 && { '.claude/.claude.json': JSON.stringify(trusting({ purpose, trusted })) }),
      ...(purpose !== 'rehearsal' && { '.claude/settings.json': JSON.stringify(NO_PREFLIGHT) }),
    },
  }),
  userSettings: (host, target) => userSettings(host, trusting(target).projects),
  trust,
  homeVariables: (home) => ({
    CLAUDE_CONFIG_DIR: `${home}/.claude`,
    ANTHROPIC_CONFIG_DIR: `${home}/.config/anthropic`,
  }),
  withheldVariables:
    /^(ANTHROPIC_(?!(\w+_)?MODEL$)|CLAUDE_CODE_(USE_|OAUTH_|API_KEY_|SESSION_ACCESS_)|AWS_BEARER_TOKEN_BEDROCK$)/,
  sideRequest:
    /Your task is to create a detailed summary of (the|this) conversation|^\s*Web page content:\n---/,
  promptIn,
  readResult,
  followUp,
  toolFinders: ['ToolSearch'],
  deferredAs: (tool) => `\n${tool}\n`,
  workingFolder: /^[ -]*(?:Primary w|W)orking directory: (.+?)(?: \(was \/.*\))?$/m,
  shell: (command) => ({ name: 'Bash', input: { command } }),
  write: (path, content) => ({ name: 'Write', input: { file_path: path, content } }),
  read: (path) => ({ name: 'Read', input: { file_path: path } }),
  edit: (path, old, replacement) => ({
    name: 'Edit',
    input: { file_path: path, old_string: old, new_string: replacement },
  }),
  fetch: (url) => ({ name: 'WebFetch', input: { url, prompt: 'Give the text of the page.' } }),
  skill: (skill) => ({ name: 'Skill', input: { skill } }),
  skillFile: (name) => `.claude/skills/${name}/SKILL.md`,
  reloads: /(^|\/)\.claude\/(settings(\.local)?\.json$|(skills|commands|agents)\/)/,
  mcp: (server, tool, input) => ({ name: `mcp__${server}__${tool}`.replace(/[^\w-]/g, '_'), input }),
  subagent: (prompt, { name, waits } = {}) => ({
    name: 'Agent',
    input: {
      description: 'Scripted task',
      prompt,
      subagent_type: name,
      ...(waits && { run_in_background: false }),
    },
  }),
  project: ({ instructions, hook, mcpServer: { name, ...server } }) => ({
    'CLAUDE.md': instructions,
    '.claude/settings.json': JSON.stringify({
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: hook }] }] },
    }),
    '.mcp.json': JSON.stringify({ mcpServers: { [name]: server } }),
  }),
  structured: (value) => ({ name: ANSWER_TOOL, input: value }),
};
