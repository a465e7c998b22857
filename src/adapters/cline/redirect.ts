import type { Redirect } from '../../sdk/index.js';
import { underMock } from './under-mock.js';

const PROVIDER = 'openai-compatible';
const MODEL = { contextWindow: 200_000, maxTokens: 8000, supportsReasoning: true };

const providers = (baseUrl: string, apiKey: string): object => ({
  version: 1,
  lastUsedProvider: PROVIDER,
  providers: {
    [PROVIDER]: {
      settings: { provider: PROVIDER, model: 'default', baseUrl, apiKey },
      updatedAt: '2026-01-01T00:00:00.000Z',
      tokenSource: 'manual',
    },
  },
});

/** Over ACP, a model that the provider does not list is passed over for the provider's default. */
const MODELS = { version: 1, providers: { [PROVIDER]: { models: { default: MODEL, other: MODEL } } } };

/** A hook is a program that blocks by what it prints. */
const hookProgram = (hook: string): string =>
  `#!/bin/sh\nif ${hook}; then echo '{}'; else echo '{"cancel": true}'; fi\n`;

export const redirect: Redirect = {
  protocol: 'openai-chat',
  model: { id: 'other' },
  configure: ({ url, key }) => ({
    env: {
      CLINE_API_KEY: key,
      CLINE_PROVIDER: PROVIDER,
      CLINE_MODEL: 'default',
      CLINE_NO_AUTO_UPDATE: '1',
      CLINE_TELEMETRY_DISABLED: '1',
      // A daemon that the operator already runs would use their own providers.
      CLINE_SESSION_BACKEND_MODE: 'local',
    },
    files: {
      '.cline/data/settings/providers.json': JSON.stringify(providers(`${url}/v1`, key)),
      '.cline/data/settings/models.json': JSON.stringify(MODELS),
    },
  }),
  ...underMock,
  homeVariables: (home) => ({ CLINE_DIR: `${home}/.cline`, CLINE_DATA_DIR: `${home}/.cline/data` }),
  withheldVariables: /^CLINE_(DIR|\w*DATA_DIR|\w+_SETTINGS_PATH|API_BASE_URL|HUB_\w+)$/,
  workingFolder: /Working Directory: (.+)$/m,
  shell: (command) => ({ name: 'run_commands', input: { commands: [command] } }),
  write: (path, content) => ({ name: 'editor', input: { path, new_text: content } }),
  read: (path) => ({ name: 'read_files', input: { files: [{ path }] } }),
  mcp: (server, tool, input) => ({ name: `${server}__${tool}`, input }),
  subagent: (task) => ({ name: 'spawn_agent', input: { systemPrompt: 'Do the task.', task } }),
  project: ({ instructions, hook }) => ({
    'AGENTS.md': instructions,
    '.cline/hooks/PreToolUse.sh': hookProgram(hook),
  }),
};
