import { createHash } from 'node:crypto';
import type { Redirect, RedirectTarget } from '../../sdk/index.js';
import { projectFiles } from './project-files.js';
import { userSettings } from './user-settings.js';

const config = ({ url, retries = 0, trusted = [] }: RedirectTarget): string => `model_provider = "scripted"
openai_base_url = "${url}/v1"
chatgpt_base_url = "${url}/backend-api/"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.apps = false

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

/** No two subagents of a conversation may have one name. */
const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 8);

export const redirect: Redirect = {
  protocol: 'openai-responses',
  model: { id: 'gpt-5.5' },
  configure: (target) => ({
    env: { SCRIPTED_MODEL_KEY: target.key },
    files: { '.codex/config.toml': config(target) },
  }),
  userSettings: (host, target) => userSettings(host, target.home, config(target)),
  homeVariables: (home) => ({ CODEX_HOME: `${home}/.codex` }),
  withheldVariables: /^(CODEX_(HOME|SQLITE_HOME)|OPENAI_BASE_URL)$/,
  sideRequest: /You are performing a CONTEXT CHECKPOINT COMPACTION/,
  workingFolder: /<cwd>(.+?)<\/cwd>/,
  shell: (command) => ({ name: 'exec_command', input: { cmd: command } }),
  write: (path, content) => ({
    name: 'apply_patch',
    // A patch ends each of its lines itself, the last one too.
    input: `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/\n$/, '').replace(/^/gm, '+')}\n*** End Patch\n`,
  }),
  mcp: (server, tool, input) => ({ namespace: `mcp__${server}`, name: tool, input }),
  subagent: (message, { name } = {}) => ({
    namespace: 'collaboration',
    name: 'spawn_agent',
    input: { task_name: `task_${digestOf(message)}`, message, fork_turns: 'none', agent_type: name },
  }),
  awaitSubagent: () => ({ namespace: 'collaboration', name: 'wait_agent', input: { timeout_ms: 600_000 } }),
  project: projectFiles,
};
