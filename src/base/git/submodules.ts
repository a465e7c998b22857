import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf, type GitContext, type GitOptions, git, tryGit } from './git.js';
import { findRepository, type Repository } from './repository.js';

export interface Submodule {
  name: string;
  path: string;
  /** The commit that the index pins. */
  commit: string;
}

/** The submodules that both `.gitmodules` and the index of a work tree hold. */
export async function listSubmodules(context: GitContext, options?: GitOptions): Promise<Submodule[]> {
  if (!existsSync(join(context.cwd, '.gitmodules'))) return [];
  const [declared, staged] = await Promise.all([
    tryGit(context, ['config', '-z', '--file', '.gitmodules', '--get-regexp', '^submodule\\..*\\.path$']),
    git(context, ['ls-files', '-z', '--stage'], options),
  ]);
  const names = new Map(
    fieldsOf(declared).map((entry) => {
      const [, name, path] = /^submodule\.(.*?)\.path\n(.*)$/s.exec(entry) ?? [];
      return [path, name];
    }),
  );
  return fieldsOf(staged).flatMap((entry) => {
    const [, commit, path] = /^160000 (\w+) 0\t(.*)$/s.exec(entry) ?? [];
    const name = names.get(path);
    return commit && path && name ? { name, path, commit } : [];
  });
}

/** A submodule's work tree, if it is checked out. */
export async function openSubmodule(parent: GitContext, path: string): Promise<Repository | undefined> {
  const cwd = join(parent.cwd, path);
  return existsSync(join(cwd, '.git')) ? findRepository({ ...parent, cwd }) : undefined;
}
