import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createScratch, faultOfScratch, removeAbandoned } from '../process/scratch.js';
import { fieldsOf, type GitOptions, git, NO_HOOKS } from './git.js';
import { type Repository, resolveCommit } from './repository.js';
import { listSubmodules, openSubmodule } from './submodules.js';

export interface Snapshot {
  /** Equal for equal content. */
  tree: string;
  /** For `createCheckout`: HEAD when nothing has changed, or else a child of it that no ref names. */
  commit: string;
}

/** Fixed, so that a snapshot works where git knows no user. */
export const IDENTITY = {
  GIT_AUTHOR_NAME: 'harn',
  GIT_AUTHOR_EMAIL: 'harn@localhost',
  GIT_COMMITTER_NAME: 'harn',
  GIT_COMMITTER_EMAIL: 'harn@localhost',
};

const SETTINGS = [...NO_HOOKS, '-c', 'core.splitIndex=false', '-c', 'core.safecrlf=false'];

/**
 * Records the work as it stands: uncommitted and new files, in submodules too, and no ignored ones. It adds
 * objects to the repository, which git collects in time, and changes nothing else. `owner` is a random id, by
 * which `removeIndexesOf` finds what a crash left.
 */
export async function takeSnapshot(repository: Repository, owner: string): Promise<Snapshot> {
  const scratch = createScratch(prefixOf(owner));
  try {
    const index = join(scratch.path, 'index');
    const options = { set: { GIT_INDEX_FILE: index, ...IDENTITY } };
    // The copy spares hashing every file. Git judges the cache in it by the index's own time, so that is kept.
    const original = join(repository.gitDir, 'index');
    if (existsSync(original)) await cp(original, index, { preserveTimestamps: true });
    await unhideChanges(repository, options);
    await git(repository, [...SETTINGS, 'add', '--all'], options);
    for (const { path } of await listSubmodules(repository, options)) {
      const submodule = await openSubmodule(repository, path);
      if (!submodule) continue;
      const { commit } = await takeSnapshot(submodule, owner);
      await git(repository, [...SETTINGS, 'update-index', '--cacheinfo', '160000', commit, path], options);
    }

    const tree = await git(repository, [...SETTINGS, 'write-tree'], options);
    const head = await resolveCommit(repository, 'HEAD');
    if (head && tree === (await git(repository, ['rev-parse', `${head}^{tree}`])))
      return { tree, commit: head };
    const parent = head ? ['-p', head] : [];
    const args = ['commit-tree', '--no-gpg-sign', '-m', 'Snapshot of uncommitted work', ...parent, tree];
    return { tree, commit: await git(repository, args, options) };
  } catch (error) {
    throw (await faultOfScratch(scratch.path, error)) ?? error;
  } finally {
    await scratch.remove();
  }
}

/** Removes the copies of the index that a killed process left. */
export function removeIndexesOf(owner: string): void {
  removeAbandoned(prefixOf(owner), tmpdir());
}

const prefixOf = (owner: string): string => `index-${owner.slice(0, 8)}`;

/** `git add` passes over files marked assume-unchanged or skip-worktree. Those that a sparse checkout left out stay so. */
async function unhideChanges(repository: Repository, options: GitOptions): Promise<void> {
  const hidden = fieldsOf(await git(repository, ['ls-files', '-z', '-v'], options))
    .filter(
      (entry) => entry[0] === 'h' || (/^s/i.test(entry) && existsSync(join(repository.cwd, entry.slice(2)))),
    )
    .map((entry) => `${entry.slice(2)}\0`);
  if (hidden.length === 0) return;
  for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) {
    const args = [...SETTINGS, 'update-index', flag, '-z', '--stdin'];
    await git(repository, args, { ...options, input: hidden.join('') });
  }
}
