import type { Redirect } from '../../sdk/index.js';
import { ANSWER_TOOL } from './extension.js';
import { spelled } from './tools.js';
import { underMock } from './under-mock.js';

const modelOf = (id: string): object => ({
  id,
  reasoning: true,
  input: ['text', 'image'],
  contextWindow: 200_000,
  cost: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
});

/** pi's hooks are extensions. This one hands each command to a line of shell. */
const hookExtension = (line: string): string => `
import { spawnSync } from 'node:child_process';

export default (pi) =>
  pi.on('tool_call', ({ toolName, input }) => {
    if (toolName !== 'bash') return;
    const { status } = spawnSync(${JSON.stringify(line)}, { shell: true, input: JSON.stringify(input) });
    if (status === 2) return { block: true, reason: 'Blocked.' };
  });
`;

export const redirect: Redirect = {
  protocol: 'openai-chat',
  model: { id: 'scripted-other' },
  configure: ({ url, key, trusted = [], retries = 0 }) => ({
    env: { PI_OFFLINE: '1' },
    files: {
      '.pi/agent/models.json': JSON.stringify({
        providers: {
          scripted: {
            baseUrl: `${url}/v1`,
            api: 'openai-completions',
            apiKey: key,
            models: ['scripted-default', 'scripted-other'].map(modelOf),
          },
        },
      }),
      '.pi/agent/settings.json': JSON.stringify({
        defaultProvider: 'scripted',
        defaultModel: 'scripted-default',
        // A script reaches an MCP tool however its server is exposed. A direct call does not.
        defaultTools: ['+codemode'],
        retry: { maxRetries: retries, baseDelayMs: 10 },
        // pi keeps the last 20,000 tokens as they are, which is all of a scripted conversation.
        compaction: { keepRecentTokens: 1 },
      }),
      '.pi/agent/trust.json': JSON.stringify(Object.fromEntries(trusted.map((folder) => [folder, true]))),
    },
  }),
  ...underMock,
  homeVariables: (home) => ({ PI_CODING_AGENT_DIR: `${home}/.pi/agent` }),
  withheldVariables: /^PI_(CODING_AGENT_(SESSION_)?DIR|RADIUS_GATEWAY)$/,
  sideRequest: /^You are a context summarization assistant/,
  workingFolder: /^<cwd>\n(.+)$/m,
  shell: (command) => ({ name: 'bash', input: { command } }),
  write: (path, content) => ({ name: 'write', input: { path, content } }),
  read: (path) => ({ name: 'read', input: { path } }),
  mcp: (server, tool, input) => ({
    name: 'codemode',
    input: {
      code: `return await tools.mcp__${spelled(server)}__${spelled(tool)}(${JSON.stringify(input)});`,
    },
  }),
  project: ({ instructions, hook, mcpServer: { name, ...server } }) => ({
    'AGENTS.md': instructions,
    '.pi/extensions/hook.js': hookExtension(hook),
    '.pi/mcp.json': JSON.stringify({ mcpServers: { [name]: { ...server, exposure: 'direct' } } }),
  }),
  structured: (value) => ({ name: ANSWER_TOOL, input: value }),
};
