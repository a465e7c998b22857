import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Redirect } from '../../sdk/index.js';
import { NO_SIDE_REQUESTS } from './settings.js';
import { mcpToolName } from './tools.js';
import { underMock } from './under-mock.js';

const MODELS = ['scripted-default', 'scripted-other'];
const KEY_VARIABLE = 'QWEN_SCRIPTED_API_KEY';
const SYSTEM_SETTINGS = '.qwen/system-settings.json';

export const redirect: Redirect & Required<Pick<Redirect, 'read' | 'edit'>> = {
  // Its retries cannot be switched off, and only on this wire does it let a server shorten their pauses.
  protocol: 'openai-responses',
  model: { id: 'scripted-other' },
  configure({ url, key, home, cache }) {
    const baseUrl = `${url}/v1`;
    const generationConfig = { maxRetries: 0, contextWindowSize: 200_000, modalities: { image: true } };
    const models = MODELS.map((id) => ({
      id,
      baseUrl,
      envKey: KEY_VARIABLE,
      wireApi: 'responses',
      generationConfig,
    }));
    return {
      // Not OPENAI_BASE_URL, which other CLIs read too. And only the system's settings outrank a project's.
      env: {
        [KEY_VARIABLE]: key,
        QWEN_CODE_SYSTEM_SETTINGS_PATH: join(home, SYSTEM_SETTINGS),
        NODE_COMPILE_CACHE: join(cache, 'node'),
        QWEN_DISABLE_AUTO_TITLE: '1',
      },
      files: {
        [SYSTEM_SETTINGS]: JSON.stringify({
          ...NO_SIDE_REQUESTS,
          modelProviders: { openai: models },
          model: { name: MODELS[0] },
          security: { auth: { selectedType: 'openai-responses', baseUrl, apiKey: key } },
          general: { enableAutoUpdate: false },
          privacy: { usageStatisticsEnabled: false },
        }),
      },
    };
  },
  ...underMock,
  homeVariables: (home) => ({ QWEN_HOME: `${home}/.qwen` }),
  withheldVariables: /^(OPENAI_BASE_URL|QWEN_(HOME|RUNTIME_DIR|OAUTH|DEFAULT_AUTH_TYPE|CODE_\w+_PATH))$/,
  sideRequest: /^You are the component that summarizes a conversation/,
  workingFolder: /^I'm currently working in the directory: (.+)$/m,
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  write: (path, content) => ({ name: 'write_file', input: { file_path: path, content } }),
  read: (path) => ({ name: 'read_file', input: { file_path: path } }),
  edit: (path, old, replacement) => ({
    name: 'edit',
    input: { file_path: path, old_string: old, new_string: replacement },
  }),
  fetch: (url) => ({ name: 'web_fetch', input: { url, prompt: 'Summarise it.' } }),
  skill: (name) => ({ name: 'skill', input: { skill: name } }),
  skillFile: (name) => `.qwen/skills/${name}/SKILL.md`,
  mcp: (server, tool, input) => ({ name: mcpToolName(server, tool), input }),
  subagent: (prompt, { name = 'general-purpose', waits } = {}) => ({
    name: 'agent',
    input: {
      prompt,
      description: 'Scripted task',
      subagent_type: name,
      ...(waits && { run_in_background: false }),
    },
  }),
  project({ folder, instructions, hook, mcpServer: { name, command, args } }) {
    // A project's server starts only once it is approved, by the digest of its entry with sorted keys.
    const server = { args, command };
    const hash = createHash('sha256').update(JSON.stringify(server)).digest('hex');
    return {
      'QWEN.md': instructions,
      '.qwen/settings.json': JSON.stringify({
        hooks: {
          PreToolUse: [{ matcher: 'run_shell_command', hooks: [{ type: 'command', command: hook }] }],
        },
        mcpServers: { [name]: server },
      }),
      '~/.qwen/mcpApprovals.json': JSON.stringify({ [folder]: { [name]: { hash, status: 'approved' } } }),
    };
  },
};
