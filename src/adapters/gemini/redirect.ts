import type { Redirect, ToolCall } from '../../sdk/index.js';
import { mcpName, SHELL } from './tools.js';
import { underMock } from './under-mock.js';

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  // With no model named, a request of its own first asks which one to use.
  model: { name: 'gemini-2.5-pro' },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
  privacy: { usageStatisticsEnabled: false },
};

/** Each process lists its skills in the order in which it happens to find them, so two prompts would differ by chance. */
const REHEARSAL_SETTINGS = { ...SETTINGS, skills: { enabled: false } };

/** A test repeats its calls on purpose. A project's own `policyPaths` add to these. */
const TEST_SETTINGS = {
  ...SETTINGS,
  model: { ...SETTINGS.model, disableLoopDetection: true },
  policyPaths: ['~/.gemini/policies'],
};

/**
 * The first rule lets harn's canary through a setup that denies all that it does not list. The second, which any rule
 * of a project outranks, lets a headless run make the calls that Gemini CLI asks about by default.
 */
const TEST_POLICY = `[[rule]]
toolName = "${SHELL}"
commandRegex = 'touch harn-canary-\\w+"'
decision = "allow"
priority = 999

[[rule]]
toolName = "*"
argsPattern = "."
allowRedirection = true
allowCommandSubstitution = true
interactive = false
decision = "allow"
priority = 0
`;

/** Variables outrank a project's settings, and its `.env` overrides none that is set. */
const TEST_VARIABLES = {
  GEMINI_MODEL: SETTINGS.model.name,
  GEMINI_SANDBOX: 'false',
  GEMINI_TELEMETRY_ENABLED: 'false',
  GEMINI_CLI_NO_RELAUNCH: 'true',
};

type Tools = Required<Pick<Redirect, 'read' | 'edit' | 'fetch' | 'mcp' | 'subagent'>> & {
  skill(name: string): ToolCall;
};

export const redirect: Redirect & Tools = {
  protocol: 'google-generate-content',
  model: { id: 'gemini-2.5-flash' },
  configure: ({ purpose, url, key, cache, trusted = [] }) => ({
    env: {
      GEMINI_API_KEY: key,
      GOOGLE_GEMINI_BASE_URL: url,
      // Even a turn's own MCP servers need trust. A rehearsal's project is harn's own.
      ...(purpose === 'rehearsal' && { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
      // Most of a start is spent compiling, and a test has many.
      ...(purpose === 'test' && { ...TEST_VARIABLES, NODE_COMPILE_CACHE: cache }),
    },
    files: {
      '.gemini/settings.json': JSON.stringify(
        { rehearsal: REHEARSAL_SETTINGS, test: TEST_SETTINGS, mock: SETTINGS }[purpose],
      ),
      ...(purpose === 'test' && { '.gemini/policies/harn.toml': TEST_POLICY }),
      '.gemini/trustedFolders.json': JSON.stringify(
        Object.fromEntries(trusted.map((folder) => [folder, 'TRUST_FOLDER'])),
      ),
    },
  }),
  ...underMock,
  homeVariables: (home) => ({ GEMINI_CLI_HOME: home }),
  withheldVariables: /^(GEMINI_CLI_HOME|GOOGLE_GENAI_USE_\w+|GOOGLE_VERTEX_BASE_URL)$/,
  shell: (command) => ({ name: SHELL, input: { command } }),
  write: (path, content) => ({ name: 'write_file', input: { file_path: path, content } }),
  read: (path) => ({ name: 'read_file', input: { file_path: path } }),
  edit: (path, old, replacement) => ({
    name: 'replace',
    input: { file_path: path, instruction: 'Replace the text.', old_string: old, new_string: replacement },
  }),
  fetch: (url) => ({ name: 'web_fetch', input: { prompt: `Summarise ${url}` } }),
  skill: (name) => ({ name: 'activate_skill', input: { name } }),
  skillFile: (name) => `.gemini/skills/${name}/SKILL.md`,
  mcp: (server, tool, input) => ({ name: mcpName(server, tool), input }),
  subagent: (prompt, { name = 'generalist' } = {}) => ({
    name: 'invoke_agent',
    input: { agent_name: name, prompt },
  }),
  project: ({ instructions, hook }) => ({
    'GEMINI.md': instructions,
    '.gemini/settings.json': JSON.stringify({
      hooks: { BeforeTool: [{ matcher: 'run_shell_command', hooks: [{ type: 'command', command: hook }] }] },
    }),
  }),
};
