import { existsSync, realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isWithin, upwards } from '../../adapter-kit/paths.js';
import { homeFolder } from '../../config/paths.js';
import { HarnError, messageOf } from '../../errors/harn-error.js';
import { fieldsOf, type GitContext, tryGit } from '../../git/git.js';
import type { Adapter, FoundSetup } from '../../sdk/index.js';
import { realHost } from '../../turn/host.js';

const SUFFIX = '.harn.yaml';
export const NO_SETUP: FoundSetup = { files: [], rules: [], hooks: [], servers: [], instructions: [] };

/** The real project, which is only ever read. */
export interface Project extends GitContext {
  /** All that is copied: the work tree or, outside git, the root. */
  top: string;
  isRepository: boolean;
  setupOf(adapter: Adapter, folder: string): FoundSetup;
  /** Where a person would start the CLI: the nearest folder, from this one upwards, that has a setup of its own. */
  startFolder(from: string): string;
}

export const filesOf = ({ files, instructions }: FoundSetup): string[] => [
  ...files,
  ...instructions.map(({ file }) => file),
];

export async function openProject(
  context: GitContext,
  root: string,
  adapters: readonly Adapter[],
): Promise<Project> {
  const cwd = realpathSync(context.cwd);
  const home = homeFolder(context.env);
  const workTree = await tryGit(context, ['rev-parse', '--show-toplevel']).catch(() => undefined);
  const top = realpathSync(workTree ?? (root !== home && isWithin(cwd, [root]) ? root : cwd));
  if (isWithin(realHost(cwd, context.env).realPath(home), [top]) && !workTree)
    throw new HarnError('usage', `${top} holds your home folder, and harn test would copy all of it.`, {
      hint: "Run it in a project's folder.",
    });
  const known = new Map<string, FoundSetup>();
  const setupOf: Project['setupOf'] = ({ profile, guardrails }, folder) => {
    const key = `${profile.id} ${folder}`;
    try {
      if (!known.has(key))
        known.set(key, guardrails?.setup?.(realHost(folder, context.env), top) ?? NO_SETUP);
    } catch (cause) {
      if (cause instanceof HarnError) throw cause;
      const message = `The ${profile.id} adapter could not read the setup: ${messageOf(cause)}`;
      throw new HarnError('invalid_adapter', message, {
        hint: "Report this to the adapter's author.",
        cause,
      });
    }
    return known.get(key) ?? NO_SETUP;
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
  return { ...context, cwd, top, isRepository: workTree !== undefined, setupOf, startFolder };
}

/** Every test file under a folder that git does not ignore. */
export async function findTestFiles(project: Project, root: string): Promise<string[]> {
  const folder = isWithin(root, [project.top]) ? root : project.top;
  if (!project.isRepository) return (await walk(folder)).sort();
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', `*${SUFFIX}`];
  const names = new Set(fieldsOf(await tryGit({ ...project, cwd: folder }, args)));
  return [...names]
    .filter((name) => !name.split('/').includes('node_modules'))
    .map((name) => join(folder, name))
    .filter(existsSync)
    .sort();
}

async function walk(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : walk(path);
    return entry.name.endsWith(SUFFIX) ? [path] : [];
  });
  return (await Promise.all(found)).flat();
}
