import { HarnError } from '../../errors/harn-error.js';
import { removeCheckoutsOf } from '../../git/checkout.js';
import { removeIndexesOf } from '../../git/snapshot.js';
import { endTree } from '../../process/tree.js';
import type { SigningKey } from '../../store/key.js';
import { acquireLock } from '../../store/lock.js';
import { type Reading, readJournal, requireBlobs } from '../journal/journal.js';
import type { RunFolder } from '../run-folder.js';

/** Makes this process the run's one owner, and gives the function that lets it go. */
export async function ownRun(folder: RunFolder): Promise<() => void> {
  const lock = await acquireLock(folder.path);
  if ('release' in lock) return lock.release;
  const { pid, remote, path } = lock.holder;
  const owner = `process ${pid}${remote ? ' on another host' : ''}`;
  throw new HarnError('locked', `The run ${folder.runId} is in use by ${owner}.`, {
    hint: remote ? `If that process is gone, remove ${path}` : 'Wait for it, or interrupt it.',
  });
}

/** Checks the journal of a run that this process now owns, and ends what a dead owner left running. */
export async function takeOver(folder: RunFolder, key: SigningKey): Promise<Reading> {
  const reading = await readJournal(folder, key);
  const runId = reading.state.legs[0]?.start.runId ?? folder.runId;
  if (runId !== folder.runId) {
    throw new HarnError('tampered', `${folder.journal} belongs to the run ${runId}.`, {
      hint: 'Give its folder that name again.',
    });
  }
  const last = reading.state.legs.at(-1);
  if (last && !last.end) {
    // By id and start time first: that finds an agent which cleared its environment.
    await Promise.all([...last.running.values()].map(({ process }) => endTree(process)));
    await endTagged(last.start.tag);
    removeCheckoutsOf(last.start.tag);
    removeIndexesOf(last.start.tag);
  }
  await requireBlobs(folder, reading);
  return reading;
}

/** Ends all that a leg started, also what it launched and did not live to write down. */
export async function endTagged(tag: string): Promise<void> {
  await endTree({ pid: 0, tag });
}
