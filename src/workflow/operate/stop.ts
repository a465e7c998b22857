import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { findProcess } from '../../base/process/table.js';
import { signal } from '../../base/process/tree.js';
import { ensureKey } from '../../base/store/key.js';
import { askToLeave, type LockHolder, lockHolder } from '../../base/store/lock.js';
import { inspectRun, scriptPathOf } from '../report.js';
import { modelOf } from '../resume/command.js';
import { hasLeftovers, ownRun, takeOver } from '../resume/takeover.js';
import type { RunFolder } from '../run-folder.js';
import type { StopReport } from './schemas.js';

const POLL_MS = 50;
/** A run that is ending may have large worktrees to commit. */
const PATIENCE_MS = 60_000;
const FORCED_PATIENCE_MS = 3000;

/**
 * Asks a run to end, through its lock, and waits until it has. A signal could meet a reused process id, or end a
 * whole program that embeds the library, so only `force` sends one.
 */
export async function stopRun(
  folder: RunFolder,
  { root, env, force = false }: { root: string; env: Environment; force?: boolean },
): Promise<StopReport> {
  const { runId } = folder;
  const holder = lockHolder(folder.path);
  let killed = false;
  if (holder) {
    askToLeave(holder);
    if (!(await leaves(folder, holder, force ? FORCED_PATIENCE_MS : PATIENCE_MS))) {
      killed = force && kill(holder) && (await leaves(folder, holder, PATIENCE_MS));
      if (!killed) throw unresponsive(runId, holder, force);
    }
  }
  const { state, status } = await inspectRun(folder);
  const leftovers = status === 'abandoned' && hasLeftovers(state);
  if (!holder && !leftovers) {
    throw new HarnError('not_running', `The run ${runId} is not running: its status is ${status}.`, {
      hint: `See: harn workflow show ${runId}`,
    });
  }
  if (leftovers) {
    const lock = await ownRun(folder);
    await ensureKey(env)
      .then((key) => takeOver(folder, key))
      .finally(lock.release);
  }
  return {
    runId,
    ...modelOf(state),
    status,
    script: scriptPathOf(root, state),
    how: killed ? 'killed' : holder ? 'asked' : 'leftovers',
  };
}

async function leaves(folder: RunFolder, { path }: LockHolder, withinMs: number): Promise<boolean> {
  for (const end = Date.now() + withinMs; Date.now() < end; await sleep(POLL_MS)) {
    if (!existsSync(path) || !lockHolder(folder.path)) return true;
  }
  return false;
}

/** Only the very process that took the lock: its start time tells it from a later one with the same id. */
const kill = ({ pid, startTime, remote }: LockHolder): boolean =>
  !remote && startTime > 0 && findProcess(pid)?.startTime === startTime && signal(pid, 'SIGKILL');

function unresponsive(runId: string, { pid, path, remote }: LockHolder, force: boolean): HarnError {
  const owner = `Process ${pid}${remote ? ' on another host' : ''}`;
  return new HarnError('locked', `${owner} was asked to stop the run ${runId}, and still holds it.`, {
    hint:
      force || remote
        ? `harn cannot safely kill it. End it yourself or, if it is gone, remove ${path}`
        : 'Add --force to kill it. The run stays resumable.',
  });
}
