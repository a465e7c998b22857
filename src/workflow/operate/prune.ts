import { existsSync, readdirSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { createScratch } from '../../base/process/scratch.js';
import { acquireLock, lockHolder } from '../../base/store/lock.js';
import { statePath } from '../../base/store/state.js';
import { openApprovals } from '../approval/state.js';
import { readJournal } from '../journal/journal.js';
import type { RunState } from '../journal/state.js';
import { listRuns } from '../list.js';
import { hasLeftovers, removeScratchOf } from '../resume/takeover.js';
import { findRunFolder, listRunFolders, type RunFolder } from '../run-folder.js';
import { branchesOf, pruneBranches, rememberBranches } from './branches.js';
import type { PruneReport, RunBranches } from './schemas.js';

export interface PruneOptions {
  root: string;
  env: Environment;
  /** Only these runs. Default: every run. */
  runIds?: string[];
  /** Whether failed, interrupted and abandoned runs may go too. */
  resumable?: boolean;
  /** Counted from a run's last entry. */
  olderThanMs?: number;
  /** How many of the newest finished runs stay. */
  keep?: number;
  dryRun?: boolean;
  branches?: boolean;
}

type WhyKept = Pick<PruneReport['runs'][number], 'reason' | 'message'>;

/** Removes finished runs. One that cannot be judged or removed stays, and does not hold up the others. */
export async function pruneRuns(options: PruneOptions): Promise<PruneReport> {
  const { root, olderThanMs, dryRun = false } = options;
  const chosen = options.runIds?.map((runId) => findRunFolder(root, runId)) ?? listRunFolders(root);
  const folders = new Map(chosen.map((folder) => [folder.runId, folder]));
  const gone: RunBranches[] = [];
  let toKeep = options.keep ?? 0;

  const prune = async (folder: RunFolder): Promise<WhyKept> => {
    if (lockHolder(folder.path)) return { reason: 'live' };
    const { state } = await readJournal(folder);
    const unfinished = whyUnfinished(folder, state);
    if (unfinished) return unfinished;
    if (toKeep-- > 0) return { reason: 'newest' };
    const ageMs = Date.now() - Date.parse(state.head?.at ?? '');
    if (olderThanMs !== undefined && !(ageMs > olderThanMs)) return { reason: 'recent' };
    if (!options.resumable && state.legs.at(-1)?.end?.status !== 'succeeded') return { reason: 'resumable' };
    if (!dryRun && !(await removeRun(root, folder, state))) return { reason: 'live' };
    gone.push(branchesOf(folder.runId, state));
    return {};
  };

  const runs: PruneReport['runs'] = [];
  for (const { runId, status } of await listRuns(root)) {
    const folder = folders.get(runId);
    if (!folder) continue;
    const verdict = await prune(folder).catch(
      (error: unknown): WhyKept => ({
        reason: status === 'unreadable' ? status : 'failed',
        message: messageOf(error),
      }),
    );
    // Another prune may have been quicker.
    if (!verdict.reason || existsSync(folder.path))
      runs.push({ runId, status, removed: !verdict.reason, ...verdict });
  }
  return { dryRun, runs, branches: await pruneBranches(options, gone) };
}

function whyUnfinished(folder: RunFolder, state: RunState): WhyKept | undefined {
  if (state.legs.at(-1)?.end?.status === 'waiting' || openApprovals(state).length > 0 || awaitsResume(state))
    return { reason: 'waiting' };
  if (hasLeftovers(state)) {
    const message = `Programs that it started still run. End them with: harn workflow stop ${folder.runId}`;
    return { reason: 'live', message };
  }
  const kept = join(folder.path, 'kept');
  if (existsSync(kept))
    return {
      reason: 'worktree',
      message: `${kept} holds files that are on no branch. Move that folder away.`,
    };
  const worktrees = join(folder.path, 'worktrees');
  if (!existsSync(worktrees) || readdirSync(worktrees).length === 0) return undefined;
  const message = `${worktrees} may hold work that is on no branch. Resume the run, or move that folder away.`;
  return { reason: 'worktree', message };
}

/** A run that was killed or interrupted with a question open, and has had its answer since. */
const awaitsResume = ({ approvals, head }: RunState): boolean =>
  [...approvals.values()].some(({ answer }) => answer && answer.seq === head?.seq);

/** False if the run was taken up since it was judged. It leaves by one rename, so nobody meets half a run. */
async function removeRun(root: string, folder: RunFolder, judged: RunState): Promise<boolean> {
  const lock = await acquireLock(folder.path, 'HARN_ROOT');
  if ('holder' in lock) return false;
  const bin = createScratch('pruning', statePath(root));
  try {
    if ((await readJournal(folder)).state.head?.digest !== judged.head?.digest) return false;
    await rememberBranches(root, branchesOf(folder.runId, judged));
    const last = judged.legs.at(-1);
    if (last && !last.end) removeScratchOf(last.start.tag);
    await rename(folder.path, join(bin.path, folder.runId));
    return true;
  } finally {
    lock.release();
    await bin.remove();
  }
}
