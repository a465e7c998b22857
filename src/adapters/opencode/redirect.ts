import type { Redirect } from '../../sdk/index.js';
import { INLINE_CONFIG } from './settings.js';

const MODEL = {
  cost: { input: 1, output: 5, cache_read: 0.1 },
  limit: { context: 200_000, output: 8000 },
  modalities: { input: ['text', 'image'], output: ['text'] },
  variants: { low: { reasoningEffort: 'low' }, high: { reasoningEffort: 'high' } },
};

const LOCKFILE = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };

const config = (url: string, apiKey: string): object => ({
  $schema: 'https://opencode.ai/config.json',
  model: 'scripted/default',
  enabled_providers: ['scripted'],
  share: 'disabled',
  provider: {
    scripted: {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey },
      models: { default: MODEL, other: MODEL },
    },
  },
});

export const redirect: Redirect = {
  protocol: 'openai-chat',
  model: { id: 'scripted/other', onWire: 'other' },
  configure: ({ url, key }) => ({
    env: {
      // A project's file beats the one in the home, and this beats both.
      [INLINE_CONFIG]: JSON.stringify(config(url, key)),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
    },
    files: {
      '.config/opencode/opencode.json': JSON.stringify(config(url, key)),
      // Without these two, every start tries to install its plugin library.
      '.config/opencode/node_modules/.keep': '',
      '.config/opencode/package-lock.json': JSON.stringify(LOCKFILE),
    },
  }),
  withheldVariables: /^OPENCODE_(CONFIG|CONFIG_DIR|AUTH_CONTENT|DB)$/,
  sideRequest: /^You are a title generator/,
  workingFolder: /^ *Working directory: (.+)$/m,
  shell: (command) => ({ name: 'bash', input: { command } }),
  write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  read: (filePath) => ({ name: 'read', input: { filePath } }),
  mcp: (server, tool, input) => ({ name: `${server}_${tool}`, input }),
};
