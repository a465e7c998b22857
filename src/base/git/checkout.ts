import { existsSync, realpathSync } from 'node:fs';
import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { HarnError, messageOf } from '../errors/harn-error.js';
import { isWithin } from '../paths.js';
import type { Environment } from '../process/launch.js';
import { removeBulk } from '../process/remove-bulk.js';
import { createScratch, faultOfScratch, removeAbandoned } from '../process/scratch.js';
import { checkoutEnvironment } from './checkout-environment.js';
import { type GitContext, git, NO_HOOKS, tryGit } from './git.js';
import { inheritLfs } from './lfs.js';
import type { Repository } from './repository.js';
import { listSubmodules, openSubmodule, type Submodule } from './submodules.js';

export interface Checkout {
  /** The top level of a repository of its own, on a detached HEAD. */
  path: string;
  /** The operator's environment, for programs that run in the checkout: nothing in it leads back. */
  env: Environment;
  remove(): Promise<void>;
}

/** A repository to borrow objects from. `cwd` is where its work tree is, or would be. */
type Source = Pick<Repository, 'cwd' | 'gitDir' | 'commonDir' | 'objectFormat'>;

/** Is told the folder of a submodule that this machine lacks, which is then not fetched. */
type OnMissing = (folder: string) => void;

/**
 * Checks out a commit, with its submodules, in a temporary repository that borrows the objects. Unlike
 * `git worktree add` this registers nothing, so even `kill -9` leaves the operator's repository as it was, and
 * none of that repository's hooks, filters or sparse patterns shape the files.
 */
export async function createCheckout(
  repository: Repository,
  commit: string,
  { onWriting, owner }: { onWriting?: () => void; owner?: string } = {},
): Promise<Checkout> {
  // Tools look for node_modules and config files in parent folders, so the work tree must not be one.
  const inside = existsSync(tmpdir()) && isWithin(realpathSync(tmpdir()), [repository.cwd]);
  const scratch = createScratch(prefixOf(owner), inside ? '/tmp' : tmpdir());
  const path = join(scratch.path, basename(repository.cwd) || 'checkout');
  const remove = (): Promise<void> => removeBulk(scratch.path).then(scratch.remove);
  try {
    await populate({ ...repository, cwd: path }, repository, commit, { onWriting });
  } catch (error) {
    const fault = await faultOfScratch(scratch.path, error);
    await remove();
    throw fault ?? error;
  }
  return { path, env: checkoutEnvironment(repository.env, repository.cwd, path), remove };
}

/**
 * Fills a new worktree's submodules from the repository's own copies, and gives the folders that stay empty. Nothing is
 * fetched, since `git submodule update` would also write to the settings that the worktree shares with the operator.
 */
export async function fillSubmodules(repository: Repository, worktree: string): Promise<string[]> {
  const target = { ...repository, cwd: worktree };
  const missing: string[] = [];
  for (const submodule of await listSubmodules(target))
    await populateSubmodule(target, repository, submodule, (folder) => void missing.push(folder));
  return missing;
}

/** Removes what a killed process left of the checkouts that it made with this `owner`, a random id. */
export function removeCheckoutsOf(owner: string): void {
  for (const parent of new Set([tmpdir(), '/tmp'])) removeAbandoned(prefixOf(owner), parent);
}

// Kept short, since tests make sockets in a checkout and the path of one has about 100 bytes.
const prefixOf = (owner?: string): string => (owner ? `checkout-${owner.slice(0, 8)}` : 'checkout');

async function populate(
  target: GitContext,
  source: Source,
  commit: string,
  { onWriting, onMissing }: { onWriting?: () => void; onMissing?: OnMissing } = {},
): Promise<void> {
  const inSource = (...args: string[]): string[] => [`--git-dir=${source.gitDir}`, '--work-tree=.', ...args];
  const own = (...parts: string[]): string => join(target.cwd, '.git', ...parts);
  await mkdir(target.cwd, { recursive: true });
  const [refs, origin] = await Promise.all([
    git(
      target,
      inSource(
        'for-each-ref',
        '--format=%(objectname) %(refname)',
        'refs/heads',
        'refs/remotes',
        'refs/tags',
      ),
    ),
    tryGit(target, inSource('config', 'remote.origin.url')),
    git(target, ['init', '--quiet', '--template=', `--object-format=${source.objectFormat}`], {
      set: { GIT_DEFAULT_REF_FORMAT: 'files' },
    }),
  ]);
  await writeFile(own('objects', 'info', 'alternates'), `${join(source.commonDir, 'objects')}\n`);
  // Builds call `git describe`, and linters compare with `origin/main`.
  await writeFile(own('packed-refs'), refs && `${refs}\n`);
  await writeFile(own('HEAD'), `${commit}\n`);
  const shallow = join(source.commonDir, 'shallow');
  if (existsSync(shallow)) await copyFile(shallow, own('shallow'));
  if (origin) await git(target, ['config', 'remote.origin.url', origin]);

  if (await isPartialClone(source)) {
    // Only the source knows how to fetch what it lacks, and a diff has it do so in one request.
    const empty = await git(target, ['hash-object', '-t', 'tree', '--stdin']);
    await git(target, inSource('diff', '--shortstat', '--no-ext-diff', '--no-textconv', empty, commit));
  }
  // A worker for each core writes the files.
  const settings = [
    ...NO_HOOKS,
    '-c',
    'checkout.workers=0',
    '-c',
    `lfs.storage=${await inheritLfs(target, source.commonDir)}`,
  ];
  const write = ['read-tree', '--reset', '-u', '--no-recurse-submodules', commit];
  await git(target, [...settings, ...write], { onStart: onWriting });
  for (const submodule of await listSubmodules(target))
    await populateSubmodule(target, source, submodule, onMissing);
}

async function isPartialClone({ commonDir }: Source): Promise<boolean> {
  const packs = await readdir(join(commonDir, 'objects', 'pack')).catch(() => []);
  return packs.some((name) => name.endsWith('.promisor'));
}

/** From a copy that this machine has, and only failing that from the submodule's own remote. */
async function populateSubmodule(
  target: GitContext,
  parent: Source,
  submodule: Submodule,
  onMissing?: OnMissing,
): Promise<void> {
  const { name, path, commit } = submodule;
  const checkedOut = await openSubmodule({ ...target, cwd: parent.cwd }, path);
  const stored = [parent.gitDir, parent.commonDir].map((folder): Source => {
    const gitDir = join(folder, 'modules', name);
    return { ...parent, cwd: join(parent.cwd, path), gitDir, commonDir: gitDir };
  });
  for (const source of checkedOut ? [checkedOut, ...stored] : stored) {
    const probe = [`--git-dir=${source.gitDir}`, '--work-tree=.', 'cat-file', '-e', `${commit}^{commit}`];
    if ((await tryGit(target, probe)) === undefined) continue;
    return populate({ ...target, cwd: join(target.cwd, path) }, source, commit, { onMissing });
  }
  if (onMissing) return onMissing(join(target.cwd, path));
  const update = ['--literal-pathspecs', 'submodule', 'update', '--init', '--recursive', '--', path];
  await git(target, [...NO_HOOKS, ...update]).catch((cause: unknown) => {
    target.signal?.throwIfAborted();
    throw new HarnError('git', `Cannot check out the submodule ${path}. ${messageOf(cause)}`, {
      hint: 'Fetch it with: git submodule update --init --recursive',
      cause,
    });
  });
}
