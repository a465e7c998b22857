import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import pLimit from 'p-limit';
import { HarnError, messageOf } from '../errors/harn-error.js';
import { ioError } from '../errors/system-error.js';
import { removeStubborn } from '../process/scratch.js';
import { git, NO_HOOKS, tryGit } from './git.js';
import { findRepository, type Repository, resolveCommit } from './repository.js';
import { IDENTITY, takeSnapshot } from './snapshot.js';

/** A linked worktree on a branch of its own. */
export interface Worktree {
  /** A real path. */
  path: string;
  branch: string;
}

/** `git worktree` reads the files of every sibling, and fails on one that is half made. */
const oneAtATime = pLimit(1);

/** Checks the branch out at the path, replacing whatever is there. A branch that is new starts at `commit`. */
export async function addWorktree(repository: Repository, worktree: Worktree, commit: string): Promise<void> {
  const { path, branch } = worktree;
  if (existsSync(path)) await removeWorktree(repository, worktree);
  const exists = await resolveCommit(repository, `refs/heads/${branch}`);
  const target = exists ? [path, branch] : ['-b', branch, path, commit];
  await oneAtATime(() => git(repository, [...NO_HOOKS, 'worktree', 'add', '--quiet', ...target]));
}

/**
 * Commits all that is not ignored, on top of whatever was committed there, and points the branch at it. No hook
 * runs, so none can lose the work. Gives the branch's commit.
 */
export async function saveWorktree(
  repository: Repository,
  { path, branch }: Worktree,
  { message, owner }: { message: string; owner: string },
): Promise<string> {
  const ref = `refs/heads/${branch}`;
  if (!existsSync(path)) return git(repository, ['rev-parse', '--verify', ref]);
  const own = await findRepository({ ...repository, cwd: path });
  // Without its `.git` file the folder would pass for a part of the operator's work tree.
  if (own?.cwd !== path || own.commonDir !== repository.commonDir) {
    throw new HarnError('git', `${path} is no longer a git worktree, so its changes were not committed.`, {
      hint: 'Move that folder away to keep them.',
    });
  }
  const [head, tip, snapshot] = await Promise.all([
    resolveCommit(own, 'HEAD'),
    resolveCommit(own, ref),
    takeSnapshot(own, owner).catch((cause: unknown) => {
      const { code, hint } =
        cause instanceof HarnError && cause.code === 'io'
          ? cause
          : { code: 'git', hint: 'Mend that in the folder, and resume.' };
      throw new HarnError(code, `The changes in ${path} were not committed. ${messageOf(cause)}`, {
        hint,
        cause,
      });
    }),
  ]);
  // An agent that has left the branch, to bisect for one, may have commits on it that nothing else names.
  const left = tip && tip !== head && (await tryGit(own, ['merge-base', tip, 'HEAD'])) !== tip;
  let commit = snapshot.commit;
  if (commit !== head || left) {
    const parents = [head, left && tip].flatMap((parent) => (parent ? ['-p', parent] : []));
    const known = await tryGit(own, ['-c', 'user.useConfigOnly=true', 'var', 'GIT_COMMITTER_IDENT']);
    const args = ['commit-tree', '--no-gpg-sign', ...parents, snapshot.tree];
    commit = await git(own, args, { input: `${message}\n`, set: known ? {} : IDENTITY });
  }
  await git(own, [...NO_HOOKS, 'update-ref', ref, commit]);
  return commit;
}

/** Of a submodule or a nested repository, a commit holds only an id: the content is in the worktree alone. */
export async function changesNestedRepository(
  repository: Repository,
  from: string,
  to: string,
): Promise<boolean> {
  return /^:\d+ 160000 /m.test(
    await git(repository, ['diff-tree', '-r', '--ignore-submodules=none', from, to]),
  );
}

/** Removes the folder and git's note of it, in whatever state a crash left them. The branch stays. */
export async function removeWorktree(repository: Repository, { path }: Worktree): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) => {
    removeStubborn(path);
    if (existsSync(path)) throw ioError(`remove ${path}`, error);
  });
  // Twice, for a worktree that is still locked because its checkout never finished.
  await oneAtATime(() => tryGit(repository, ['worktree', 'remove', '--force', '--force', path]));
}
