import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { stringify } from 'smol-toml';
import type { Redirect, RedirectTarget } from '../../sdk/index.js';
import { underMock } from './under-mock.js';

const model = (name: string): object => ({
  provider: 'scripted',
  model: name,
  max_context_size: 200_000,
  capabilities: ['tool_use', 'image_in', 'thinking'],
  support_efforts: ['low', 'high'],
});

const config = ({ url, key, retries = 0 }: RedirectTarget): string =>
  stringify({
    default_model: 'default',
    telemetry: false,
    loop_control: { max_attempts_per_step: retries + 1 },
    providers: { scripted: { type: 'openai', base_url: `${url}/v1`, api_key: key } },
    models: { default: model('default'), other: model('other') },
  });

/** The file that says a folder is trusted. Without it, the project's MCP servers do not start. */
function trustRecord(root: string): [path: string, content: string] {
  const trimmed = (text: string): string => text.replace(/^-+|-+$/g, '');
  const slug = trimmed(
    trimmed(
      basename(root)
        .toLowerCase()
        .replace(/[^a-z0-9._-]+/g, '-'),
    ).slice(0, 40),
  );
  const digest = createHash('sha256').update(root).digest('hex').slice(0, 12);
  return [
    `.kimi-code/workspace-trust/wd_${slug || 'workspace'}_${digest}`,
    JSON.stringify({ root, trustedAt: 0 }),
  ];
}

export const redirect: Redirect = {
  protocol: 'openai-chat',
  model: { id: 'other' },
  configure: (target) => ({
    env: { KIMI_CODE_NO_AUTO_UPDATE: '1', KIMI_DISABLE_TELEMETRY: '1' },
    files: {
      '.kimi-code/config.toml': config(target),
      ...Object.fromEntries((target.trusted ?? []).map(trustRecord)),
    },
  }),
  ...underMock,
  homeVariables: (home) => ({ KIMI_CODE_HOME: `${home}/.kimi-code` }),
  withheldVariables: /^KIMI_(CODE_HOME|(CODE_)?BASE_URL|MODEL_\w+|SECONDARY_MODEL|WEB_\w+)$/,
  workingFolder: /working directory is `(.+?)`/,
  shell: (command) => ({ name: 'Bash', input: { command } }),
  write: (path, content) => ({ name: 'Write', input: { path, content } }),
  read: (path) => ({ name: 'Read', input: { path } }),
  mcp: (server, tool, input) => ({ name: `mcp__${server}__${tool}`, input }),
  subagent: (prompt, { name } = {}) => ({
    name: 'Agent',
    input: { description: 'Help', prompt, subagent_type: name },
  }),
  project: ({ instructions }) => ({ 'AGENTS.md': instructions }),
};
