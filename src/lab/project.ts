import { realpathSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { homeFolder } from '../base/config/paths.js';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { orUndefined } from '../base/errors/or-undefined.js';
import { type GitContext, tryGit } from '../base/git/git.js';
import { isWithin, upwards } from '../base/paths.js';
import { markOf } from '../base/text/read-text.js';
import type { Adapter, FoundSetup, Host } from '../sdk/index.js';
import { withoutMark } from '../sdk/kit/setup/files.js';
import { realHost } from '../turn/host.js';

export const NO_SETUP: FoundSetup = { files: [], rules: [], hooks: [], servers: [], instructions: [] };

/** Texts by absolute path, which a lab is to have in place of the real files. Without a text, the file is not there. */
export interface ChangedFiles extends ReadonlyMap<string, string | undefined> {
  /** The permissions of those that are not to keep the real file's. */
  modes?: ReadonlyMap<string, number>;
}

/** The real project, which is only ever read. */
export interface Project extends GitContext {
  /** The work tree or, outside git, the root. It never holds the home folder. */
  top: string;
  /** The repository's own folder, which for a worktree lies elsewhere. */
  gitFolder?: string;
  changed: ChangedFiles;
  setupOf(adapter: Adapter, folder: string): FoundSetup;
  /** Where a person would start the CLI: the nearest folder, from this one upwards, that has a setup of its own. */
  startFolder(from: string): string;
  /** The files of each setup that has been read, and of every adapter's in the current folder. */
  setupFiles(): string[];
  /** All that a lab replaces: `top`, and what the links among the setup's files lead to outside it. */
  parts(): string[];
}

export const filesOf = ({ files, instructions }: FoundSetup): string[] => [
  ...files,
  ...instructions.map(({ file }) => file),
];

/** The files that show that a project uses a CLI. Instructions do not, since many CLIs load the same. */
export const signsOf = ({ ownFiles, files, others = [] }: FoundSetup): string[] => [
  ...new Set(ownFiles ?? [...files, ...others.map(({ file }) => file)]),
];

export async function openProject(
  context: GitContext,
  root: string,
  adapters: readonly Adapter[],
  changed: ChangedFiles = new Map(),
): Promise<Project> {
  const cwd = realpathSync(context.cwd);
  const { realPath, listFolder } = realHost(cwd, context.env);
  const holdsHome = (folder: string): boolean => isWithin(realPath(homeFolder(context.env)), [folder]);
  if (holdsHome(cwd))
    throw new HarnError('usage', `${cwd} holds your home folder, which harn never copies.`, {
      hint: "Run it in a project's folder.",
    });
  const args = ['rev-parse', '--path-format=absolute', '--show-toplevel', '--git-common-dir'];
  const [workTree, gitFolder] =
    (await tryGit(context, args).catch(() => undefined))?.split('\n').map(realPath) ?? [];
  const isRepository = workTree !== undefined && !holdsHome(workTree);
  const hostIn = (folder: string): Host => withChanges(realHost(folder, context.env), changed);
  const hasSetup = (folder: string): boolean =>
    adapters.some((adapter) => readSetup(adapter, hostIn(folder), folder).files.length > 0);
  const isShared = (folder: string): boolean =>
    holdsHome(folder) || /^(\/|(\/private)?(\/var)?\/tmp)$/.test(folder);
  const above = upwards(cwd).filter((folder) => !isShared(folder));
  const top = isRepository
    ? workTree
    : (above.find((folder) => folder === realPath(root)) ?? above.find(hasSetup) ?? cwd);

  const known = new Map<string, FoundSetup>();
  const setupOf: Project['setupOf'] = (adapter, folder) => {
    const key = `${adapter.profile.id} ${folder}`;
    const setup = known.get(key) ?? readSetup(adapter, hostIn(folder), top);
    known.set(key, setup);
    return setup;
  };
  const startFolder = (from: string): string => {
    const folders = upwards(isWithin(from, [top]) ? from : cwd).filter((folder) => isWithin(folder, [top]));
    const hasOwn = (folder: string): boolean =>
      adapters.some((adapter) => setupOf(adapter, folder).files.some((file) => isWithin(file, [folder])));
    const hasInstructions = (folder: string): boolean =>
      adapters.some((adapter) =>
        setupOf(adapter, folder).instructions.some(({ file }) => dirname(file) === folder),
      );
    return folders.find(hasOwn) ?? folders.find(hasInstructions) ?? top;
  };
  const setupFiles = (): string[] => {
    for (const adapter of adapters) for (const folder of [cwd, startFolder(cwd)]) setupOf(adapter, folder);
    return [...new Set([...known.values()].flatMap(filesOf))];
  };
  const parts = (): string[] => {
    // Beside a settings file lie its hooks, rules and skills. The top's own links may lead anywhere, and stay as they are.
    const beside = (file: string): string[] =>
      /\/\.[^/]+$/.test(dirname(file))
        ? listFolder(dirname(file)).map((name) => join(dirname(file), name))
        : [];
    const targets = setupFiles()
      .flatMap((file) => [...upwards(file).filter((path) => isWithin(path, [top])), ...beside(file)])
      .map(realPath)
      .filter((path) => isFileOrFolder(path) && !isShared(path) && !isWithin(top, [path]));
    const all = [...new Set([top, ...targets])];
    return all.filter((path) => !all.some((other) => other !== path && isWithin(path, [other])));
  };
  return {
    ...context,
    cwd,
    top,
    gitFolder: isRepository ? gitFolder : undefined,
    changed,
    setupOf,
    startFolder,
    setupFiles,
    parts,
  };
}

/** A copy of `/dev/null` or of a pipe would be neither. */
function isFileOrFolder(path: string): boolean {
  const stats = orUndefined(() => statSync(path));
  return Boolean(stats?.isFile() || stats?.isDirectory());
}

export function readSetup({ profile, guardrails }: Adapter, host: Host, top: string): FoundSetup {
  try {
    return guardrails?.setup?.(host, top) ?? NO_SETUP;
  } catch (cause) {
    if (cause instanceof HarnError) throw cause;
    const message = `The ${profile.id} adapter could not read the setup: ${messageOf(cause)}`;
    throw new HarnError('invalid_adapter', message, { hint: "Report this to the adapter's author.", cause });
  }
}

/** The machine as it would be with these files. */
export function withChanges(host: Host, changed: ChangedFiles): Host {
  const keyOf = (path: string): string =>
    changed.size === 0 || changed.has(path) ? path : host.realPath(path);
  return {
    ...host,
    readFile(path) {
      const key = keyOf(path);
      if (!changed.has(key)) return host.readFile(path);
      const text = changed.get(key);
      return text && withoutMark(text);
    },
    markOf(path) {
      const key = keyOf(path);
      return changed.has(key) ? markOf(Buffer.from(changed.get(key) ?? '')) : host.markOf?.(path);
    },
    listFolder(folder) {
      const added = [...changed].filter(
        ([path, text]) => text !== undefined && path.startsWith(`${folder}/`),
      );
      const names = [
        ...host.listFolder(folder),
        ...added.map(([path]) => relative(folder, path).split('/')[0] ?? ''),
      ];
      return [...new Set(names)].filter(
        (name) => !changed.has(join(folder, name)) || changed.get(join(folder, name)) !== undefined,
      );
    },
  };
}
