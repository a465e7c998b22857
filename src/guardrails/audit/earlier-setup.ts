import { basename, join, relative } from 'node:path';
import { orUndefined } from '../../base/errors/or-undefined.js';
import { readFilesAt } from '../../base/git/files-at.js';
import { fieldsOf, git } from '../../base/git/git.js';
import type { Repository } from '../../base/git/repository.js';
import { isWithin, upwards } from '../../base/paths.js';
import { decodeText, markOf } from '../../base/text/read-text.js';
import { type ChangedFiles, readSetup, withChanges } from '../../lab/project.js';
import { filesOfHooks } from '../../lab/testbed/loaded-files.js';
import type { Adapter, Host } from '../../sdk/index.js';
import { realHost } from '../../turn/host.js';

export interface EarlierSetup {
  /** The files of the setup that differ, as they were. */
  changed: ChangedFiles;
  /** Those that differ and cannot be put in a lab: a submodule, or a file that is no text. */
  unread: string[];
  /** The adapters that have a setup, then or now. */
  adapters: Set<string>;
}

const SUBMODULE = 0o160000;
const LINK = 0o120000;
/** Where a script runner finds the commands that it is to run. */
const RUNNERS: [RegExp, string][] = [
  [/\b(npm|pnpm|yarn|bun)\b/, 'package.json'],
  [/\bmake\b/, 'Makefile'],
  [/\bjust\b/, 'justfile'],
];

/** What the agents that start in `cwd` load, as far as it differs between a commit and the work tree. */
export async function setupAt(
  repository: Repository,
  commit: string,
  cwd: string,
  adapters: readonly Adapter[],
): Promise<EarlierSetup> {
  const top = repository.cwd;
  const differing = await modesAt(repository, commit);
  const { realPath } = realHost(top, {});
  const changed = Object.assign(new Map<string, string | undefined>(), { modes: new Map<string, number>() });
  const found: EarlierSetup = { changed, unread: [], adapters: new Set() };
  // An earlier file may name further files, so this goes on until it finds no more.
  for (const seen = new Set<string>(); ; ) {
    const read = new Set<string>();
    for (const folder of upwards(cwd).filter((each) => isWithin(each, [top])))
      for (const adapter of adapters)
        if (load(adapter, noting(withChanges(realHost(folder, repository.env), changed), read), top))
          found.adapters.add(adapter.profile.id);
    const inside = [...read]
      .flatMap((path) => [path, realPath(path)])
      .filter((path) => isWithin(path, [top]));
    // Beside a settings file lie its hooks, rules and skills.
    const folders = [
      ...new Set(inside.flatMap((path) => /^(.*\/)?\.(?!git\/)[^/]+\//.exec(relative(top, path))?.[0] ?? [])),
    ].map((folder) => join(top, folder));
    const paths = [
      ...new Set([
        ...inside.filter((path) => upwards(path).some((each) => differing.has(each))),
        ...[...differing.keys()].filter((path) => isWithin(path, folders)),
      ]),
    ].filter((path) => !seen.has(path));
    if (paths.length === 0) return found;
    const names = paths.map((path) => relative(top, path));
    const files = (await readFilesAt(repository, [commit], names))(commit);
    for (const path of paths) {
      seen.add(path);
      const bytes = files.get(relative(top, path));
      const text = bytes && orUndefined(() => textWithMark(bytes(), path));
      const [mode, submodule] = [
        differing.get(path),
        upwards(path).find((each) => differing.get(each) === SUBMODULE),
      ];
      if (submodule || (bytes && text === undefined)) found.unread.push(submodule ?? path);
      // What is missing on both sides is a path that was only looked for, or a folder.
      else if (bytes || mode === 0 || realHost(top, {}).readFile(path) !== undefined) changed.set(path, text);
      if (mode && mode !== LINK) changed.modes.set(path, mode & 0o777);
    }
  }
}

/** A CLI may drop a file for its byte order mark. */
const textWithMark = (bytes: Buffer, path: string): string =>
  (markOf(bytes) === 'utf-8' ? '\ufeff' : '') + decodeText(bytes, path, 'config');

/** Each path that differs from the commit, with its mode there, or 0 if it is new. Ignored files belong to neither side. */
async function modesAt(repository: Repository, commit: string): Promise<Map<string, number>> {
  const diff = ['diff', '--raw', '-z', '--no-renames', '--ignore-submodules=dirty', commit, '--'];
  const fields = fieldsOf(await git(repository, diff));
  const added = fieldsOf(await git(repository, ['ls-files', '-z', '--others', '--exclude-standard']));
  const modes = new Map(
    added.filter((name) => !name.endsWith('/')).map((name) => [join(repository.cwd, name), 0]),
  );
  for (let at = 0; at < fields.length; at += 2)
    modes.set(join(repository.cwd, fields[at + 1] ?? ''), Number.parseInt(fields[at]?.slice(1) ?? '', 8));
  return modes;
}

/** The same machine, which notes each file that is looked for, and each hidden folder that is listed. */
const noting = (host: Host, read: Set<string>): Host => ({
  ...host,
  readFile(path) {
    read.add(path);
    return host.readFile(path);
  },
  listFolder(path) {
    if (basename(path).startsWith('.')) read.add(join(path, '*'));
    return host.listFolder(path);
  },
});

/** Reads a setup, and what its hooks and servers run. Tells whether there is one. */
function load(adapter: Adapter, host: Host, top: string): boolean {
  const { files, hooks, servers } = readSetup(adapter, host, top);
  const commands = [
    ...hooks.flatMap(({ command }) => command ?? []),
    ...servers.flatMap(({ program }) => (program ? [program.command, ...program.args].join(' ') : [])),
  ];
  const scripts = RUNNERS.filter(([runner]) => commands.some((command) => runner.test(command))).flatMap(
    ([, file]) => [host.cwd, top].flatMap((folder) => host.readFile(join(folder, file)) ?? []),
  );
  const setup = { hooks: [...commands, ...scripts].map((command) => ({ command })) };
  filesOfHooks({ setup, host, cwd: host.cwd, parts: [top], inward: (text) => text });
  return files.length > 0;
}
