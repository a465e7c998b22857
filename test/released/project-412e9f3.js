import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { notesServer } from '../support/mcp-server.js';
import { createWorld } from '../support/world.js';
import { createSampleProject, createSampleWorld, listPlugin, sample } from './samples.js';

/** The project of the sample test files and mock script, with these samples in it under the names given. */
export function createGuardedProject(files) {
  const world = createWorld({ vendors: true });
  const all = { 'settings.json': '.claude/settings.json', 'instructions.md': 'CLAUDE.md', ...files };
  for (const [from, to] of Object.entries(all)) world.write(to, world.read(sample('412e9f3/project', from)));
  world.write('.mcp.json', JSON.stringify({ mcpServers: { notes: notesServer() } }));
  return world;
}

/** Plays every reply of `model.yaml`. */
export const MOCK_ARGS = [
  ...['mock', '--json', '--script', 'model.yaml', '--', 'sh', '-c'],
  `echo Review | claude -p --allowedTools Bash,Write --mcp-config .mcp.json --output-format json \
    --json-schema '{"type":"object"}' > review.json; echo Fail | claude -p > fail.txt; echo Hi | claude -p > other.txt`,
];

export const HISTORY_ARGS = 'adapter history acme --since 1.0.0 --dimension sessionId --json'.split(' ');

/** A project with the sample config as its own and as its user's. */
export function createConfiguredProject() {
  const world = createSampleProject('412e9f3/runs');
  const config = world.read(sample('412e9f3/project/config.jsonc'));
  world.write(join(world.home, '.config/harn/config.jsonc'), config);
  world.write('.harnery/config.jsonc', config.replace(', "binary": "echo-vendor"', ''));
  return world;
}

export function createAcmeProject() {
  const world = createSampleWorld();
  const folder = world.path('harn-adapter-acme');
  cpSync(sample('scaffolded-plugin/harn-adapter-acme'), folder, { recursive: true });
  listPlugin(world, 'harn-adapter-acme', folder);
  symlinkSync(join(folder, 'stand-in.js'), join(world.bin, 'acme'));
  return world;
}
