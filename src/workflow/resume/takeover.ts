import { HarnError } from '../../base/errors/harn-error.js';
import { removeCheckoutsOf } from '../../base/git/checkout.js';
import { removeIndexesOf } from '../../base/git/snapshot.js';
import { endTree, trackTree } from '../../base/process/tree.js';
import type { SigningKey } from '../../base/store/key.js';
import { acquireLock, type HeldLock } from '../../base/store/lock.js';
import { type Reading, readJournal, requireBlobs } from '../journal/journal.js';
import type { RunState } from '../journal/state.js';
import type { RunFolder } from '../run-folder.js';

/** Makes this process the run's one owner. */
export async function ownRun(folder: RunFolder): Promise<HeldLock> {
  const lock = await acquireLock(folder.path, 'HARN_ROOT');
  if ('release' in lock) return lock;
  const { pid, remote, path } = lock.holder;
  const owner = `process ${pid}${remote ? ' on another host' : ''}`;
  throw new HarnError('locked', `The run ${folder.runId} is in use by ${owner}.`, {
    hint: remote
      ? `If that process is gone, remove ${path}`
      : `Wait for it, or end it with: harn workflow stop ${folder.runId}`,
  });
}

/** Checks the journal of a run that this process now owns, and ends what a dead owner left running, unless `admit` throws. */
export async function takeOver(
  folder: RunFolder,
  key: SigningKey,
  admit?: (state: RunState) => void,
): Promise<Reading> {
  const reading = await readJournal(folder, key);
  const runId = reading.state.legs[0]?.start.runId ?? folder.runId;
  if (runId !== folder.runId) {
    throw new HarnError('tampered', `${folder.journal} belongs to the run ${runId}.`, {
      hint: 'Give its folder that name again.',
    });
  }
  admit?.(reading.state);
  const last = reading.state.legs.at(-1);
  if (last && !last.end) {
    // By id and start time first: that finds an agent which cleared its environment.
    await Promise.all([...last.running.values()].map(({ process }) => endTree(process)));
    await endTagged(last.start.tag);
    removeScratchOf(last.start.tag);
  }
  await requireBlobs(folder, reading);
  return reading;
}

/** Removes what a dead leg left in temporary folders. */
export function removeScratchOf(tag: string): void {
  removeCheckoutsOf(tag);
  removeIndexesOf(tag);
}

/** Whether a leg without an end has programs that still run. */
export function hasLeftovers({ legs }: RunState): boolean {
  const last = legs.at(-1);
  if (!last || last.end) return false;
  const launches = [...last.running.values()].map(({ process }) => process);
  return [{ pid: 0, tag: last.start.tag }, ...launches].some((root) => trackTree(root)().length > 0);
}

/** Ends all that a leg started, also what it launched and did not live to write down. */
export async function endTagged(tag: string): Promise<void> {
  await endTree({ pid: 0, tag });
}
