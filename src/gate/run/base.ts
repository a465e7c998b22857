import { HarnError } from '../../base/errors/harn-error.js';
import { git, tryGit } from '../../base/git/git.js';
import { type Repository, resolveCommit, short } from '../../base/git/repository.js';

interface Branch {
  name: string;
  commit: string;
}

export interface Base {
  commit: string;
  /** The default branch, when the base was derived from it. */
  branch?: Branch;
}

const fetchAll = (repository: Repository, remote: string): string =>
  `git fetch ${repository.shallow ? '--unshallow ' : ''}${remote} '+refs/heads/*:refs/remotes/${remote}/*'`;

/** The commit that a flag names. */
export async function requireCommit(repository: Repository, revision: string, flag: string): Promise<string> {
  const commit = await resolveCommit(repository, revision);
  if (commit) return commit;
  if (revision === 'HEAD') {
    throw new HarnError('git', 'This branch has no commits, and the gate checks committed work only.', {
      hint: 'Commit the work, and an AGENTS.md with a Commands table.',
    });
  }
  const clone = repository.shallow ? 'this shallow clone' : 'this repository';
  throw new HarnError('git', `${flag} ${revision} names no commit in ${clone}.`, {
    hint: `Check the name, or fetch it: ${fetchAll(repository, 'origin')}`,
  });
}

/** The merge base with the default branch: on `remote` if it is known there, since local branches are the agent's to move. */
export async function defaultBase(
  repository: Repository,
  revision: string,
  remote = 'origin',
): Promise<Base> {
  const branch = await defaultBranch(repository, revision, remote);
  const commit = branch && (await tryGit(repository, ['merge-base', branch.commit, revision]));
  if (commit) return { commit, branch };
  const problem = branch
    ? `${short(revision)} shares no history with ${branch.name}`
    : 'No default branch is known';
  if (repository.shallow) {
    throw new HarnError('no_base', `${problem} in this shallow clone.`, {
      hint: `Fetch the rest: ${fetchAll(repository, remote)}\nIn GitHub Actions, give actions/checkout "fetch-depth: 0".`,
    });
  }
  throw new HarnError('no_base', `${problem}, so the gate cannot tell whose Commands table to trust.`, {
    hint: `Pass --base <rev>, or fetch the default branch: ${fetchAll(repository, remote)}`,
  });
}

/** Goes by full ref names, since a tag called `origin/main` would shadow the short one. */
async function defaultBranch(
  repository: Repository,
  revision: string,
  preferred: string,
): Promise<Branch | undefined> {
  const format = '--format=%(refname) %(objectname) %(symref)';
  const [listing, configured] = await Promise.all([
    git(repository, ['for-each-ref', format, 'refs/heads', 'refs/remotes']),
    tryGit(repository, ['config', 'init.defaultBranch']),
  ]);
  const refs = new Map(
    listing.split('\n').map((line) => {
      const [ref = '', commit = '', target] = line.split(' ');
      return [ref, { name: (target || ref).replace(/^refs\/\w+\//, ''), commit }];
    }),
  );
  const names = ['main', 'master', configured, 'trunk', 'develop'].filter(Boolean);
  const remotes = new Set([
    preferred,
    'origin',
    ...[...refs.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? []),
  ]);
  const named = (prefix: string): Branch | undefined =>
    names.map((name) => refs.get(`${prefix}/${name}`)).find(Boolean);
  for (const remote of remotes) {
    const [head, usual] = [refs.get(`refs/remotes/${remote}/HEAD`), named(`refs/remotes/${remote}`)];
    // A clone of someone's work tree takes the branch that they had checked out for the default one.
    const isTheWork = head?.commit === revision && !names.some((name) => head.name === `${remote}/${name}`);
    const branch = isTheWork && (usual || repository.shallow) ? usual : (head ?? usual);
    if (branch) return branch;
  }
  const [only, ...others] = refs.keys();
  return (
    named('refs/heads') ??
    (only?.startsWith('refs/heads/') && others.length === 0 && !repository.shallow
      ? refs.get(only)
      : undefined)
  );
}
