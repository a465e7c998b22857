import type { Redirect } from '../../sdk/index.js';

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  // With no model named, a request of its own first asks which one to use.
  model: { name: 'gemini-2.5-pro' },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
  privacy: { usageStatisticsEnabled: false },
};

/** Each process lists its skills in the order in which it happens to find them, so two prompts would differ by chance. */
const REHEARSAL_SETTINGS = { ...SETTINGS, skills: { enabled: false } };

export const redirect: Redirect = {
  protocol: 'google-generate-content',
  model: { id: 'gemini-2.5-flash' },
  configure: ({ purpose, url, key, trusted = [] }) => ({
    env: {
      GEMINI_API_KEY: key,
      GOOGLE_GEMINI_BASE_URL: url,
      // Even a turn's own MCP servers need trust. A rehearsal's project is harn's own.
      ...(purpose === 'rehearsal' && { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    },
    files: {
      '.gemini/settings.json': JSON.stringify(purpose === 'rehearsal' ? REHEARSAL_SETTINGS : SETTINGS),
      '.gemini/trustedFolders.json': JSON.stringify(
        Object.fromEntries(trusted.map((folder) => [folder, 'TRUST_FOLDER'])),
      ),
    },
  }),
  homeVariables: (home) => ({ GEMINI_CLI_HOME: home }),
  withheldVariables: /^(GEMINI_CLI_HOME|GOOGLE_GENAI_USE_\w+|GOOGLE_VERTEX_BASE_URL)$/,
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  write: (path, content) => ({ name: 'write_file', input: { file_path: path, content } }),
  read: (path) => ({ name: 'read_file', input: { file_path: path } }),
  mcp: (server, tool, input) => ({ name: `mcp_${server}_${tool}`, input }),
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
