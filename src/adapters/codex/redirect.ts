import { createHash } from 'node:crypto';
import type { Redirect, RedirectTarget, ToolCall } from '../../sdk/index.js';
import { shell as words } from '../../sdk/kit/index.js';
import { projectFiles } from './project-files.js';
import { followUp, promptIn, readResult } from './read-result.js';
import { trust } from './trust.js';
import { userSettings } from './user-settings.js';

const config = ({
  url,
  retries = 0,
  trusted = [],
  trustedHooks = {},
}: RedirectTarget): string => `model_provider = "scripted"
openai_base_url = "${url}/v1"
chatgpt_base_url = "${url}/backend-api/"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.apps = false
${Object.entries(trustedHooks).map(trustingHook).join('')}
# Only a custom provider's retries can be set. Those of a stream cover a failed request too, and a 429.
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_MODEL_KEY"
request_max_retries = 0
stream_max_retries = ${retries}
${trusted.map(trusting).join('')}`;

const trusting = (folder: string): string =>
  `\n[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`;

const trustingHook = ([key, hash]: [string, string]): string =>
  `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = ${JSON.stringify(hash)}\n`;

/** No two subagents of a conversation may have one name. */
const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 8);

const shell = (cmd: string): ToolCall => ({ name: 'exec_command', input: { cmd } });

const plain = (name: string): string => name.replace(/\W/g, '_');

export const redirect: Redirect = {
  protocol: 'openai-responses',
  callsProtocolOwner: true,
  model: { id: 'gpt-5.5' },
  configure: (target) => ({
    env: {
      SCRIPTED_MODEL_KEY: target.key,
      // For a program on OpenAI's client library, which would otherwise call the real service.
      ...(target.purpose === 'mock' && { OPENAI_BASE_URL: `${target.url}/v1`, OPENAI_API_KEY: target.key }),
    },
    files: { '.codex/config.toml': config(target) },
  }),
  userSettings: (host, target) => userSettings(host, target.home, config(target)),
  trust,
  homeVariables: (home) => ({ CODEX_HOME: `${home}/.codex` }),
  withheldVariables: /^(CODEX_(HOME|SQLITE_HOME)|OPENAI_BASE_URL)$/,
  sideRequest: /You are performing a CONTEXT CHECKPOINT COMPACTION/,
  promptIn,
  readResult,
  followUp,
  toolFinders: ['exec', 'tool_search'],
  workingFolder: /<cwd>(.+?)<\/cwd>/,
  shell,
  write: (path, content) => ({
    name: 'apply_patch',
    // A patch ends each of its lines itself, the last one too.
    input: `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/\n$/, '').replace(/^/gm, '+')}\n*** End Patch\n`,
  }),
  edit(path, old, replacement, content = '') {
    // A patch replaces whole lines.
    const asLines = `\n${content}`.indexOf(`\n${old}`);
    const at = asLines < 0 ? content.indexOf(old) : asLines;
    const before = at < 0 ? '' : content.slice(0, at).replace(/^.*\n/s, '');
    const after = at < 0 || old.endsWith('\n') ? '' : content.slice(at + old.length).replace(/\r?\n.*/s, '');
    const lines = (sign: string, text: string): string =>
      text && `${text.replace(/\n$/, '').replace(/^/gm, sign)}\n`;
    const change = lines('-', before + old + after) + lines('+', before + replacement + after);
    return {
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Update File: ${path}\n@@\n${change}*** End Patch\n`,
    };
  },
  // Codex has no tool for it. Its model reads the file that the list of skills names.
  skill(name, system) {
    const entry = system
      .split('\n')
      .find((line) => line.startsWith(`- ${name}: `) && line.includes('(file: '));
    const path = /\(file: (.+)\)$/
      .exec(entry ?? '')?.[1]
      ?.replace(/^r\d+/, (root) => new RegExp(`^- \`${root}\` = \`(.+)\`$`, 'm').exec(system)?.[1] ?? root);
    return path ? shell(`cat ${words.quote(path)}`) : undefined;
  },
  skillFile: (name) => `.agents/skills/${name}/SKILL.md`,
  mcp: (server, tool, input) => ({ namespace: `mcp__${plain(server)}`, name: plain(tool), input }),
  subagent: (message, { name } = {}) => ({
    namespace: 'collaboration',
    name: 'spawn_agent',
    input: { task_name: `task_${digestOf(message)}`, message, fork_turns: 'none', agent_type: name },
  }),
  awaitSubagent: () => ({ namespace: 'collaboration', name: 'wait_agent', input: { timeout_ms: 600_000 } }),
  project: projectFiles,
};
