import { HarnError } from '../errors/harn-error.js';
import { oneLine } from '../text/plain.js';
import { fieldsOf, type GitContext, git, runGit, tryGit } from './git.js';

/** A work tree. As a context it runs git at its top level, which `cwd` names as a real path. */
export interface Repository extends GitContext {
  /** This work tree's own git folder. */
  gitDir: string;
  /** The git folder that all linked worktrees share. */
  commonDir: string;
  objectFormat: string;
  shallow: boolean;
}

export interface RepositoryState {
  /** Absent on a detached HEAD. */
  branch?: string;
  /** Absent before the first commit. */
  commit?: string;
  /** Staged, unstaged and new paths, from the top level. Ignored ones are left out. */
  changedPaths: string[];
}

/** The work tree that holds `context.cwd`, if there is one. */
export async function findRepository(context: GitContext): Promise<Repository | undefined> {
  const { exitCode, stdout, stderr } = await runGit(context, [
    'rev-parse',
    '--path-format=absolute',
    '--show-toplevel',
    '--git-dir',
    '--git-common-dir',
    '--show-object-format',
    '--is-shallow-repository',
  ]);
  if (exitCode !== 0) {
    if (/not a git repository|must be run in a work tree/i.test(stderr)) return undefined;
    throw new HarnError('git', `git cannot open ${context.cwd}: ${oneLine(stderr, 600)}`);
  }
  const [cwd, gitDir, commonDir, objectFormat, shallow, ...rest] = stdout.trimEnd().split('\n');
  if (!cwd || !gitDir || !commonDir || !objectFormat || rest.length > 0) {
    throw new HarnError('git', `Cannot tell where the repository of ${context.cwd} lies.`, {
      hint: 'harn needs git 2.31 or later, and a path without line breaks.',
    });
  }
  const { env, signal } = context;
  return { cwd, env, signal, gitDir, commonDir, objectFormat, shallow: shallow === 'true' };
}

export async function requireRepository(context: GitContext): Promise<Repository> {
  const repository = await findRepository(context);
  if (repository) return repository;
  throw new HarnError('git', `${context.cwd} is not in a git work tree.`, {
    hint: 'Run this inside a repository, or make one with: git init',
  });
}

/** The full id of the commit that a revision names, if this repository has it. */
export function resolveCommit(context: GitContext, revision: string): Promise<string | undefined> {
  return tryGit(context, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);
}

/** How many fields come before the path, in a changed, an unmerged and a new file's entry. */
const FIELDS_BEFORE_PATH: Record<string, number> = { 1: 8, u: 10, '?': 1 };

/** Reads the state in one call of git, which writes nothing, not even the index's cache. */
export async function readState(repository: Repository): Promise<RepositoryState> {
  const status = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind'];
  const scope = ['--no-renames', '-uall', '--ignore-submodules=none'];
  const entries = fieldsOf(await git(repository, [...status, ...scope])).map((entry) => entry.split(' '));
  const header = (name: string, absent: string): string | undefined => {
    const value = entries.find(([kind, key]) => kind === '#' && key === name)?.[2];
    return value === absent ? undefined : value;
  };
  const paths = entries.flatMap((fields) =>
    fields[0] === '#' ? [] : fields.slice(FIELDS_BEFORE_PATH[fields[0] ?? '']).join(' '),
  );
  return {
    branch: header('branch.head', '(detached)'),
    commit: header('branch.oid', '(initial)'),
    changedPaths: [...new Set(paths)],
  };
}

/** A commit's id, for people. */
export const short = (commit: string): string => commit.slice(0, 10);
