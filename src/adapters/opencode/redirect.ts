import type { Redirect } from '../../sdk/index.js';
import { type Brand, inlineConfig, variable } from './brand.js';

const MODEL = {
  cost: { input: 1, output: 5, cache_read: 0.1 },
  limit: { context: 200_000, output: 8000 },
  modalities: { input: ['text', 'image'], output: ['text'] },
  variants: { low: { reasoningEffort: 'low' }, high: { reasoningEffort: 'high' } },
};

const lockfile = ({ pluginLibrary }: Brand): object => ({
  packages: { '': { dependencies: { [pluginLibrary]: '*' } } },
});

const config = (brand: Brand, url: string, apiKey: string): object => ({
  $schema: brand.configSchema,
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

export const redirect = (brand: Brand): Redirect => ({
  protocol: 'openai-chat',
  model: { id: 'scripted/other', onWire: 'other' },
  configure: ({ url, key }) => ({
    env: {
      // A project's file beats the one in the home, and this beats both.
      [inlineConfig(brand)]: JSON.stringify(config(brand, url, key)),
      [variable(brand, 'DISABLE_AUTOUPDATE')]: '1',
      [variable(brand, 'DISABLE_LSP_DOWNLOAD')]: '1',
      [variable(brand, 'DISABLE_MODELS_FETCH')]: '1',
      ...brand.offline,
    },
    files: {
      [`.config/${brand.name}/${brand.name}.json`]: JSON.stringify(config(brand, url, key)),
      // Without these two, every start tries to install its plugin library.
      [`.config/${brand.name}/node_modules/.keep`]: '',
      [`.config/${brand.name}/package-lock.json`]: JSON.stringify(lockfile(brand)),
    },
  }),
  homeVariables: (home) => ({
    XDG_CONFIG_HOME: `${home}/.config`,
    XDG_CACHE_HOME: `${home}/.cache`,
    XDG_DATA_HOME: `${home}/.local/share`,
    XDG_STATE_HOME: `${home}/.local/state`,
    // These hold where it is started by its path, and so without the four above.
    [variable(brand, 'AUTH_CONTENT')]: '{}',
    [variable(brand, 'DB')]: `${home}/${brand.name}.db`,
    [variable(brand, 'TEST_HOME')]: home,
  }),
  withheldVariables: new RegExp(`^${variable(brand, '(CONFIG|CONFIG_DIR|AUTH_CONTENT|DB)')}$`),
  sideRequest: /^You are a title generator/,
  workingFolder: /^ *Working directory: (.+)$/m,
  shell: (command) => ({ name: 'bash', input: { command } }),
  write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  read: (filePath) => ({ name: 'read', input: { filePath } }),
  mcp: (server, tool, input) => ({ name: `${server}_${tool}`, input }),
  subagent: (prompt, { name = 'general' } = {}) => ({
    name: 'task',
    input: { subagent_type: name, description: 'Help', prompt },
  }),
  project: ({ instructions }) => ({ 'AGENTS.md': instructions }),
});
