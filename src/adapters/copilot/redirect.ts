import type { Redirect } from '../../sdk/index.js';
import { underMock } from './under-mock.js';

export const redirect: Redirect & Required<Pick<Redirect, 'read' | 'edit'>> = {
  protocol: 'openai-chat',
  model: { id: 'gpt-4.1' },
  configure: ({ url, key, cache, trusted = [] }) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: key,
      // The model decides which tools there are, and whether an effort is taken.
      COPILOT_MODEL: 'gpt-5-mini',
      COPILOT_PKG_CACHE_HOME: cache,
    },
    files: { '.copilot/config.json': JSON.stringify({ trustedFolders: trusted }) },
  }),
  ...underMock,
  homeVariables: (home) => ({ COPILOT_HOME: `${home}/.copilot` }),
  withheldVariables: /^COPILOT_(PROVIDER_|HOME$)/,
  sharedVariables: ['GH_TOKEN', 'GITHUB_TOKEN'],
  workingFolder: /Current working directory: (.+)$/m,
  shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
  write: (path, content) => ({ name: 'create', input: { path, file_text: content } }),
  writesOnlyNew: true,
  read: (path) => ({ name: 'view', input: { path } }),
  edit: (path, old_str, new_str) => ({ name: 'edit', input: { path, old_str, new_str } }),
  skill: (skill) => ({ name: 'skill', input: { skill } }),
  skillFile: (name) => `.github/skills/${name}/SKILL.md`,
  mcp: (server, tool, input) => ({ name: `${server}-${tool}`.replace(/[^\w-]/g, '-'), input }),
  subagent: (prompt, { name = 'general-purpose' } = {}) => ({
    name: 'task',
    input: { agent_type: name, name: 'help', description: 'Help', prompt },
  }),
  project: ({ instructions, hook }) => ({
    'AGENTS.md': instructions,
    '.github/hooks/guard.json': JSON.stringify({
      version: 1,
      hooks: { preToolUse: [{ type: 'command', bash: hook }] },
    }),
  }),
};
