import type { Redirect } from '../../sdk/index.js';
import { projectFiles } from './project-files.js';

const config = (url: string): string => `model_provider = "scripted"
openai_base_url = "${url}/v1"
chatgpt_base_url = "${url}/backend-api/"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.apps = false

# Only a custom provider's retries can be set.
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_MODEL_KEY"
request_max_retries = 0
stream_max_retries = 0
`;

const trusting = (folder: string): string =>
  `\n[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`;

export const redirect: Redirect = {
  protocol: 'openai-responses',
  model: { id: 'gpt-5.5' },
  configure: ({ url, key, trusted = [] }) => ({
    env: { SCRIPTED_MODEL_KEY: key },
    files: { '.codex/config.toml': config(url) + trusted.map(trusting).join('') },
  }),
  shell: (command) => ({ name: 'exec_command', input: { cmd: command } }),
  write: (path, content) => ({
    name: 'apply_patch',
    input: `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/^/gm, '+')}\n*** End Patch\n`,
  }),
  mcp: (server, tool, input) => ({ namespace: `mcp__${server}`, name: tool, input }),
  subagent: (message) => ({
    namespace: 'collaboration',
    name: 'spawn_agent',
    input: { task_name: 'scripted', message, fork_turns: 'none' },
  }),
  project: projectFiles,
};
