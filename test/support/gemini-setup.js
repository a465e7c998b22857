import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { gemini } from '../../src/public/adapters.ts';
import { hostWith } from './fake-host.js';
import { withCli } from './optional-agents.js';
import { createWorld } from './world.js';

export const SETTINGS = '.gemini/settings.json';
export const POLICY = '.gemini/policies/team.toml';
export const LOADS = { policyPaths: ['.gemini/policies'] };

/** A policy file. Each rule denies a command, unless it says otherwise. */
export const policyOf = (...rules) =>
  stringify({
    rule: rules.map((rule) => ({ toolName: 'run_shell_command', decision: 'deny', priority: 100, ...rule })),
  });

export const guardOn = (command, matcher = 'run_shell_command', more = {}) => ({
  matcher,
  hooks: [{ type: 'command', command, ...more }],
});

/** A real project, with the pinned CLI. */
export function projectOf(settings, files = {}) {
  const world = createWorld(withCli(gemini));
  for (const [path, text] of Object.entries({ [SETTINGS]: JSON.stringify(settings), ...files }))
    world.write(path, text);
  return world;
}

/** A project in /workspace, whose files are given by relative paths. */
export function placeWith(files, changes) {
  const absolute = Object.entries(files).map(([path, content]) => [join('/workspace', path), content]);
  const host = hostWith(Object.fromEntries(absolute), changes);
  return { host, top: '/workspace', setup: gemini.guardrails.setup(host, '/workspace') };
}

/** The files after these changes. */
export function changed(files, changes) {
  const now = { ...files };
  for (const { file, apply } of changes)
    now[file.replace('/workspace/', '')] = apply(placeWith(now).host.readFile(file) ?? '');
  return now;
}
