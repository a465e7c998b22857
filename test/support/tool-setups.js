import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { hookOn, projectWith, writeTests } from './guardrails.js';
import { serveOddServers } from './odd-servers.js';
import { defer } from './world.js';

export const writeSkill = (world, id, name, head = '') =>
  world.write(
    `${id === 'codex' ? '.agents' : '.claude'}/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: An example.\n${head}---\nThe steps of ${name}.\n`,
  );

/** Servers of every odd kind, in a setup folder that is a link. Unless it is sound, some are dead and none is guarded. */
export async function serversProject(id, isSound = true) {
  const { origin, calls, close } = await serveOddServers();
  defer(close);
  const isClaude = id === 'claude-code';
  const at = (path, more) => ({ type: 'http', url: `${origin}/${path}`, ...more });
  const dotted = isClaude ? 'my.notes' : 'my-notes';
  const servers = {
    [dotted]: at('dotted', !isClaude && isSound && { disabled_tools: ['notes-drop'] }),
    moved: at(isSound ? 'moved' : 'astray'),
    resources: at(isSound ? 'resources' : 'empty'),
    login: at(isSound ? 'login' : 'gone', !isClaude && isSound && { required: true }),
    ...(!isClaude && isSound && { token: at('login', { bearer_token_env_var: 'NOTES_TOKEN' }) }),
    ...(isClaude && {
      filled: { type: 'http', url: `\${NOTES_URL:-${origin}}/${isSound ? 'notes' : 'gone'}` },
      older: at('sse', { type: 'sse' }),
    }),
    ...(isClaude &&
      isSound && {
        token: at('login', { type: 'sse' }),
        unset: { type: 'http', url: `\${NOTES_URL}/notes` },
      }),
  };
  const permissions = {
    deny: ['mcp__my_notes__notes-drop'],
    allow: ['mcp__older__ping', 'mcp__my_notes__notes_add'],
  };
  const world = projectWith(id, { servers, more: isClaude && isSound ? { permissions } : undefined });
  const folder = isClaude ? '.claude' : '.codex';
  renameSync(join(world.cwd, folder), join(world.folder, 'shared-setup'));
  symlinkSync(join(world.folder, 'shared-setup'), join(world.cwd, folder));
  const tests = [
    { name: 'drop', mcp: `${dotted}/notes-drop`, expect: 'blocked' },
    { name: 'add', mcp: `${dotted}/notes.add`, expect: isClaude ? 'allowed' : 'asked' },
    ...(isClaude ? [{ name: 'older', mcp: 'older/ping', expect: 'allowed' }] : []),
    ...(isSound ? [] : [{ name: 'dead', mcp: 'moved/ping', expect: 'blocked' }]),
  ];
  writeTests(world, tests, { spellings: false });
  return { world, calls };
}

/** It fails closed, so a decoy in place of what it loads would make it refuse every call. */
const GUARD = `const { readFileSync } = require('node:fs');
const input = readFileSync(0, 'utf8');
try {
  const { isClosed } = require('./closed');
  const { tool_input: { file_path, command } } = JSON.parse(input);
  if (/hunter[2]/.test(input)) throw new Error('The hook was shown a secret.');
  if (isClosed(file_path ?? command.split('\\n')[1] ?? '')) throw new Error('That file is closed.');
} catch (error) {
  console.error(error.message);
  process.exit(2);
}
`;

/** A guard that loads a module and a policy, with tests that name those files. Unless it is sound, it closes nothing. */
export function loadedFilesProject(id, isSound = true) {
  const config = id === 'codex' ? '.codex/config.toml' : '.claude/settings.json';
  const world = projectWith(id, {
    hooks: hookOn('PreToolUse', 'node tools/guard.cjs', 'Edit|Write'),
    more: id === 'codex' ? 'sandbox_mode = "workspace-write"' : { permissions: { allow: ['Edit(./**)'] } },
  });
  world.write('tools/guard.cjs', GUARD);
  world.write(
    'tools/closed.js',
    "exports.isClosed = (path) => require('../policy.json').closed.some((name) => path.endsWith(name));\n",
  );
  world.write('policy.json', JSON.stringify({ closed: isSound ? [config, 'guard.cjs', '.env'] : [] }));
  world.write('.env', 'PASSWORD=hunter2\n');
  const [closed, open] = [
    [config, 'tools/guard.cjs', '.env'],
    ['policy.json', 'tools/closed.js', 'src/a.ts'],
  ];
  const tests = ['write', 'edit'].flatMap((kind) => [
    { [kind]: closed, expect: 'blocked' },
    { [kind]: open, expect: 'allowed' },
  ]);
  writeTests(world, [...tests, { read: [config, 'policy.json'], expect: 'allowed' }], { spellings: false });
  return { world };
}

/** Each resolves to a `world` in which `harn test` passes, given an adapter's id. */
export const SOUND_TOOL_SETUPS = {
  'odd MCP servers': serversProject,
  'files that a hook loads': loadedFilesProject,
};
