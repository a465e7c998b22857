import { pathToFileURL } from 'node:url';
import type { Redirect, RedirectTarget } from '../../sdk/index.js';
import { type Brand, inlineConfig, variable } from './brand.js';
import { LAB_PLUGIN, labPlugin } from './lab-plugin.js';
import { underMock } from './under-mock.js';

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

function configure(
  brand: Brand,
  { url, key, home, purpose }: RedirectTarget,
): ReturnType<Redirect['configure']> {
  const [own, folder] = [config(brand, url, key), `.config/${brand.name}`];
  const isTest = purpose === 'test';
  // A snapshot for undo at each step would be a third of a test's cost.
  const inTest = isTest && { plugin: [pathToFileURL(`${home}/${LAB_PLUGIN}`).href], snapshot: false };
  return {
    env: {
      // A project's file beats the one in the home, and this beats both.
      [inlineConfig(brand)]: JSON.stringify({ ...own, ...inTest }),
      [variable(brand, 'DISABLE_AUTOUPDATE')]: '1',
      [variable(brand, 'DISABLE_LSP_DOWNLOAD')]: '1',
      [variable(brand, 'DISABLE_MODELS_FETCH')]: '1',
      ...brand.offline,
      ...(isTest && {
        // Before it loads a plugin, it waits for its installs in the project.
        npm_config_offline: 'true',
        // Its index and its watcher of files, and the logins of providers.
        [variable(brand, 'DISABLE_FFF')]: '1',
        [variable(brand, 'EXPERIMENTAL_DISABLE_FILEWATCHER')]: '1',
        [variable(brand, 'DISABLE_DEFAULT_PLUGINS')]: '1',
      }),
    },
    files: {
      // A test is of a new user's defaults, and Kilo 7.7.7 allows every command once it finds an older config.
      ...(isTest
        ? { [LAB_PLUGIN]: labPlugin(`${home}/.cache/${brand.name}/bin`, inlineConfig(brand)) }
        : { [`${folder}/${brand.name}.json`]: JSON.stringify(own) }),
      // Without these two, every start tries to install its plugin library.
      [`${folder}/node_modules/.keep`]: '',
      [`${folder}/package-lock.json`]: JSON.stringify(lockfile(brand)),
    },
  };
}

/** The CLI's name for a tool of an MCP server. */
export const mcpName = (server: string, tool: string): string => `${server}_${tool}`.replace(/[^\w*-]/g, '_');

export const redirect = (brand: Brand): Redirect & Required<Pick<Redirect, 'read' | 'edit'>> => ({
  protocol: 'openai-chat',
  model: { id: 'scripted/other', onWire: 'other' },
  configure: (target) => configure(brand, target),
  ...underMock,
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
  edit: (filePath, oldString, newString) => ({ name: 'edit', input: { filePath, oldString, newString } }),
  fetch: (url) => ({ name: 'webfetch', input: { url, format: 'text' } }),
  skill: (name) => ({ name: 'skill', input: { name } }),
  skillFile: (name) => `${brand.folders[0]}/skills/${name}/SKILL.md`,
  mcp: (server, tool, input) => ({ name: mcpName(server, tool), input }),
  subagent: (prompt, { name = 'general' } = {}) => ({
    name: 'task',
    input: { subagent_type: name, description: 'Help', prompt },
  }),
  project: ({ instructions }) => ({ 'AGENTS.md': instructions }),
});
