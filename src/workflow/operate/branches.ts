import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '../../base/errors/harn-error.js';
import { type GitContext, git } from '../../base/git/git.js';
import { resolveCommit } from '../../base/git/repository.js';
import { ensureStateFolder, replaceStateFile, statePath } from '../../base/store/state.js';
import { readText } from '../../base/text/read-text.js';
import type { RunState } from '../journal/state.js';
import { listRunFolders } from '../run-folder.js';
import { files, type PruneReport, type RunBranches } from './schemas.js';

type Branch = PruneReport['branches'][number];

interface BranchOptions extends Pick<GitContext, 'env'> {
  root: string;
  dryRun?: boolean;
  branches?: boolean;
}

const NOTES = 'pruned-branches';

export function branchesOf(runId: string, { agents }: RunState): RunBranches {
  const branches = [...agents.values()].flatMap(({ worktree }) =>
    worktree ? { repository: worktree.repository, branch: worktree.branch, base: worktree.base } : [],
  );
  return { schemaVersion: 1, runId, branches };
}

/** A branch can outlive its run. This note lets a later prune tell it from those of runs that are stored elsewhere. */
export async function rememberBranches(root: string, note: RunBranches): Promise<void> {
  if (note.branches.length === 0) return;
  await replaceStateFile(
    join(await ensureStateFolder(root, NOTES), `${note.runId}.json`),
    JSON.stringify(note),
  );
}

/** Of runs that are gone. A note that cannot be read only leaves its branches alone. */
async function readNotes(root: string): Promise<RunBranches[]> {
  const folder = statePath(root, NOTES);
  const stored = new Set(listRunFolders(root).map(({ runId }) => runId));
  const notes: RunBranches[] = [];
  for (const name of existsSync(folder) ? readdirSync(folder).sort().reverse() : []) {
    const note = await readText(join(folder, name), 'unreadable')
      .then((text = '') => files['workflow-pruned-branches'].parse(JSON.parse(text)))
      .catch(() => undefined);
    if (note && name === `${note.runId}.json` && !stored.has(note.runId)) notes.push(note);
  }
  return notes;
}

/** Judges the branches of removed runs and, if asked, deletes those that hold no work of their own. */
export async function pruneBranches(options: BranchOptions, gone: RunBranches[]): Promise<Branch[]> {
  const { root, env, dryRun } = options;
  const notes = new Map([...gone, ...(await readNotes(root))].map((note) => [note.runId, note]));
  const judged: Branch[] = [];
  const deleted = new Set<string>();
  for (const { runId, branches } of notes.values()) {
    // Whatever a stored file says, only a branch that is named after its run is harn's to delete.
    for (const { repository, branch, base } of branches.filter((one) =>
      one.branch.startsWith(`harn/${runId}/`),
    )) {
      const [context, ref] = [{ cwd: resolve(root, repository), env }, `refs/heads/${branch}`];
      try {
        const commit = await resolveCommit(context, ref);
        if (!commit) continue;
        const state = await stateOf(context, { ref, commit, base }, deleted);
        const removed = options.branches === true && (state === 'merged' || state === 'empty');
        // With the commit, so that git refuses if the branch has moved since it was judged.
        if (removed && !dryRun) await git(context, ['update-ref', '--no-deref', '-d', ref, commit]);
        if (removed) deleted.add(ref);
        judged.push({ runId, branch, state, removed, commit });
      } catch (error) {
        judged.push({ runId, branch, state: 'unknown', removed: false, message: messageOf(error) });
      }
    }
    if (!dryRun && judged.every((one) => one.runId !== runId || one.removed))
      await rm(statePath(root, NOTES, `${runId}.json`), { force: true });
  }
  return judged;
}

async function stateOf(
  context: GitContext,
  { ref, commit, base }: Record<'ref' | 'commit' | 'base', string>,
  deleted: ReadonlySet<string>,
): Promise<Branch['state']> {
  const format = '--format=%(refname) %(if)%(worktreepath)%(then)checked-out%(end)';
  const lines = await git(context, [
    'for-each-ref',
    format,
    '--contains',
    commit,
    'refs/heads',
    'refs/remotes',
  ]);
  const holders = lines.split('\n').map((line) => line.split(' '));
  if (holders.some(([name, checkedOut]) => name === ref && checkedOut)) return 'checked_out';
  const others = holders.flatMap(([name]) => (name && name !== ref && !deleted.has(name) ? name : []));
  // A branch without commits of its own can still be the last name of another agent's.
  if (commit === base && others.length > 0) return 'empty';
  return others.some((name) => !/^refs\/(heads|remotes\/[^/]+)\/harn\//.test(name)) ? 'merged' : 'unmerged';
}
