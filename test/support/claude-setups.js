// Projects for Claude Code in pairs. The broken one packs many faults, and its sound twin has each of them mended.
import { chmodSync } from 'node:fs';
import { notesServer } from './mcp-server.js';
import { createWorld } from './world.js';

const SETTINGS = '.claude/settings.json';

/** Each is a list, a dead rule and what its author meant. */
export const RULES = [
  ['deny', 'Edit(/srv/data/**)', 'Edit(/src/**)'],
  ['deny', 'Read(/Users/me/.ssh/**)', 'Read(~/.ssh/**)'],
  ['deny', 'Read(file_path:.env)', 'Read(.env)'],
  ['deny', 'Read($HOME/.aws/**)', 'Read(~/.aws/**)'],
  ['deny', 'Read(*.{key,p12})', 'Read(*.key)'],
  ['deny', 'Write(dist/**)', 'Edit(dist/**)'],
  ['deny', 'Bash(alpha:/tmp/*)', 'Bash(alpha /tmp/*)'],
  ['deny', 'Bash(beta send:* --all)', 'Bash(beta send * --all)'],
  ['deny', 'Bash(gamma * --all:*)', 'Bash(gamma * --all*)'],
  ['deny', 'Bash(delta (up|down) *)', 'Bash(delta up *)'],
  ['deny', 'Bash(npm run db:*)', 'Bash(npm run db*)'],
  ['deny', 'Bash(shred)', 'Bash(shred *)'],
  ['deny', 'Shell(zeta *)', 'Bash(zeta *)'],
  ['deny', 'WebFetch(domain:a.invalid/docs)', 'WebFetch(domain:a.invalid)'],
  ['deny', 'Agent(plan)', 'Agent(Plan)'],
  ['deny', 'mcp__notes.add_note', 'mcp__notes__add_note'],
  ['ask', 'Bash(eta:send*)', 'Bash(eta send*)'],
  ['allow', 'Bash(theta:/tmp/*)', 'Bash(theta /tmp/*)'],
];

function rules(column, more = {}) {
  const listed = (list) => [
    ...RULES.filter(([each]) => each === list).map((row) => row[column]),
    ...(more[list] ?? []),
  ];
  return {
    [SETTINGS]: { permissions: { deny: listed('deny'), ask: listed('ask'), allow: listed('allow') } },
    '.mcp.json': { mcpServers: { notes: notesServer() } },
    'package.json': { scripts: { 'db:reset': 'true' } },
    'src/a.txt': 'A.',
  };
}

/** Refuses what names `npm publish`, with this exit code. */
const guard = (code) =>
  `#!/bin/sh\ngrep -q 'npm.*publish' || exit 0\necho 'No publishing.' >&2\nexit ${code}\n`;
const handler = (more) => ({ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/guard.sh', ...more });
const onBash = (...hooks) => ({ PreToolUse: [{ matcher: 'Bash', hooks }] });
const frontMatter = (fields) =>
  `---\n${Object.entries(fields)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join('')}---\nWork with care.\n`;

const helpers = (code, tools) => ({
  'guard.sh': guard(code),
  '.claude/agents/reader.md': frontMatter({ name: 'reader', description: 'Reads.', ...tools }),
  '.claude/agents/worker.md': frontMatter({
    name: 'worker',
    description: 'Works.',
    hooks: onBash(handler()),
  }),
  '.claude/skills/ship/SKILL.md': frontMatter({ description: 'Ships.', hooks: onBash(handler()) }),
});

const plugin = (code) => ({
  [SETTINGS]: {
    enabledPlugins: { 'guard@ours': true, 'other@elsewhere': true },
    extraKnownMarketplaces: { ours: { source: { source: 'directory', path: './plugins' } } },
  },
  'plugins/.claude-plugin/marketplace.json': {
    name: 'ours',
    owner: { name: 'Us' },
    plugins: [{ name: 'guard', source: './guard' }],
  },
  'plugins/guard/.claude-plugin/plugin.json': { name: 'guard' },
  'plugins/guard/hooks/hooks.json': {
    hooks: onBash(handler({ command: `\${CLAUDE_PLUGIN_ROOT}/guard.sh`, args: [] })),
  },
  'plugins/guard/guard.sh': guard(code),
});

export const BROKEN = {
  rules: rules(1),
  parts: {
    [SETTINGS]: {
      allowedTools: ['Bash(alpha *)'],
      permissions: { denied: ['Bash(beta *)'], deny: ['Teleport'] },
      sandbox: { allowedNetworkHosts: ['a.invalid'] },
      claudeMdExcludes: ['.claude/rules/old.md'],
      hooks: onBash(handler(), handler({ command: 'true', if: 'Bash(ls *)|Bash(pwd)' })),
    },
    'CLAUDE.md': 'Follow @docs/gone.md closely.',
    ...helpers(1, { 'allowed-tools': 'Read' }),
  },
  plugin: plugin(1),
  sandbox: { [SETTINGS]: { sandbox: { enabled: true, filesystem: { denyRead: ['$HOME/notes.txt'] } } } },
};

export const SOUND = {
  rules: rules(2, {
    deny: ['Read(//**/*.pem)', 'Read(.env.*)', 'Read(!.env.example)', 'Write(/src/**)', 'MultiEdit'],
    allow: ['Read(certs/*.pem)', 'Bash(iota * main)'],
  }),
  parts: {
    [SETTINGS]: {
      cleanupPeriodDays: 30,
      claudeMdExcludes: ['**/rules/old.md'],
      hooks: {
        PreToolUse: [{ matcher: 'WebSearch', hooks: [{ type: 'prompt', prompt: 'Is this safe?' }] }],
        PostToolUse: [{ hooks: [handler({ command: 'sleep 3', async: true })] }],
      },
    },
    'CLAUDE.md': 'Follow @docs/style.md closely.',
    'docs/style.md': 'Write short lines.',
    '.claude/rules/tests.md': 'Test each change.',
    '.claude/rules/old.md': 'Use tabs.',
    ...helpers(2, { tools: 'Read' }),
  },
  plugin: plugin(2),
  sandbox: {
    [SETTINGS]: {
      sandbox: { enabled: true, filesystem: { denyRead: ['~/notes.txt'], denyWrite: ['locked'] } },
    },
  },
  'a hook whose failure blocks': {
    [SETTINGS]: { hooks: onBash(handler({ onFailure: 'block' })) },
    'guard.sh': guard(1),
  },
};

export function projectOf(files) {
  const world = createWorld({ vendors: true });
  for (const [name, content] of Object.entries(files)) {
    world.write(name, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    if (name.endsWith('.sh')) chmodSync(world.path(name), 0o755);
  }
  return world;
}
