import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { homeFolder } from '../../config/paths.js';
import { makeRepository } from '../../scenario/fixture.js';
import type { FoundSetup } from '../../sdk/index.js';
import { mapPaths } from '../../turn/options/table.js';
import type { McpServerConfig, TurnOptions } from '../../turn/options/types.js';
import type { Edits } from '../copy/edits.js';
import type { Copy } from '../copy/workspace.js';
import { NO_SETUP } from '../tests/project.js';
import type { Stage } from './stage.js';

type Basis = Pick<
  Stage,
  'adapter' | 'redirect' | 'workspace' | 'env' | 'signal' | 'trustsHooks' | 'user' | 'onNotice'
>;

const contentOf = (path: string): string | undefined =>
  existsSync(path) ? readFileSync(path, 'utf8') : undefined;

/** The project's own setup, in its copy. */
export function projectStage(
  basis: Basis,
  copy: Copy,
  real: { folder: string; setup: FoundSetup; options: Partial<TurnOptions> },
): Stage {
  const { top, inward } = copy;
  const { folder, setup } = real;
  const cwd = inward(folder);
  const given = JSON.parse(
    JSON.stringify(real.options, (_, value) => (typeof value === 'string' ? inward(value) : value)),
  );
  const { prompt: _prompt, ...options } = mapPaths({ ...given, prompt: '' }, (path) => resolve(cwd, path));
  const moved = <Entry extends { file: string }>(entry: Entry): Entry => ({
    ...entry,
    file: inward(entry.file),
  });
  // A rule that spells out the operator's home must cover the decoys in the new one. A hook's path there stays.
  const realHome = `${homeFolder(basis.env)}/`;
  const inHome = setup.rules.flatMap(
    ({ text }) =>
      inward(text)
        .split(realHome)[1]
        ?.match(/^[^")]*[")]/) ?? [],
  );
  const homeward = (text: string, home: string): string =>
    inHome.reduce((changed, rest) => changed.replaceAll(realHome + rest, () => `${home}/${rest}`), text);
  const { userSettings } = basis.redirect;
  // The operator's trust in a hook is stored under the path of its file.
  const movedSettings: typeof userSettings =
    userSettings &&
    ((host, target) => {
      const readFile = (path: string): string | undefined => {
        const text = host.readFile(path);
        return text && inward(text);
      };
      return userSettings({ ...host, readFile }, target);
    });
  return {
    ...basis,
    redirect: { ...basis.redirect, userSettings: movedSettings },
    top,
    cwd,
    inward,
    options,
    setup: {
      ...setup,
      files: setup.files.map(inward),
      hooks: setup.hooks.map(moved),
      servers: setup.servers.map(moved),
    },
    reset(edits, home) {
      moveSetup(setup, (text) => homeward(inward(text), home), edits, inward);
    },
  };
}

/** Writes the setup's files into a copy. An absolute path in them would otherwise miss it, or lead back to the real project. */
export function moveSetup(
  { files }: FoundSetup,
  change: (text: string) => string,
  edits: Edits,
  locate = change,
): void {
  for (const file of files) {
    const wanted = change(contentOf(file) ?? '');
    if (contentOf(locate(file)) !== wanted) edits.put(locate(file), wanted);
  }
}

/** An empty repository with none of the setup. It has the MCP servers alone, started from the copy, so that their tools exist. */
export function controlStage(stage: Stage, realTop: string, needsServers: boolean): Stage {
  const top = join(stage.workspace.folder('control'), 'project');
  makeRepository(top);
  const cwd = join(top, relative(stage.top, stage.cwd));
  mkdirSync(cwd, { recursive: true });
  const fromCopy = (server: McpServerConfig): McpServerConfig => {
    const { command, args = [] } = server;
    if (!command) return server;
    const inCopy = [command, ...args].map(stage.inward);
    return { ...server, command: '/bin/sh', args: ['-c', 'cd "$0" && exec "$@"', stage.cwd, ...inCopy] };
  };
  const servers = [
    ...stage.setup.servers.map(({ name, program, url }): [string, McpServerConfig] => [
      name,
      program ?? { url },
    ]),
    ...Object.entries(stage.options.mcpServers ?? {}),
  ];
  const mcpServers = Object.fromEntries(servers.map(([name, server]) => [name, fromCopy(server)]));
  const { adapter, redirect, workspace, env, signal } = stage;
  return {
    adapter,
    redirect,
    workspace,
    env,
    signal,
    top,
    cwd,
    setup: NO_SETUP,
    options: needsServers ? { mcpServers } : {},
    trustsHooks: false,
    inward: (text) => (text.includes(stage.top) ? text : text.replaceAll(realTop, () => top)),
  };
}
