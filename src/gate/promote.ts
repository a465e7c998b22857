import { resolve } from 'node:path';
import { HarnError } from '../errors/harn-error.js';
import { type Repository, readState, requireRepository } from '../git/repository.js';
import { replaceFile } from '../store/state.js';
import { decodeText, encodingOf, readBytes } from '../text/read-text.js';
import { executeGate } from './execute.js';
import { type GateOptions, listPaths, prepareFromOptions, readTaskFile, type TaskFile } from './gate.js';
import type { Blocker, GateReport } from './schemas.js';
import type { Task } from './task.js';

/** Runs the gate on HEAD, and only on a pass sets the task's status. */
export async function promote(options: Omit<GateOptions, 'rev'> & { taskFile: string }): Promise<GateReport> {
  const repository = await requireRepository(options);
  const file = await readTaskFile(repository, resolve(options.cwd, options.taskFile));
  const gate = await prepareFromOptions(repository, options, file.task);
  const finalBlockers = (): Promise<Blocker[]> => findUnchecked(repository, gate.revision, file);
  const report = await executeGate(gate, { ...options, finalBlockers });
  if (!report.passed) return report;

  const { value, final } = file.task.status;
  if (value.toLowerCase() === final) return { ...report, promotion: { from: value, to: value } };
  // Removing the checkout takes time too, and an edit made meanwhile must not be written over.
  if (!(await readBytes(file.path))?.equals(file.bytes)) throw editedError(file);
  await replaceFile(file.path, withFinalStatus(file.bytes, file.task));
  return { ...report, promotion: { from: value, to: final } };
}

/** Splices the bytes, so that encoding, byte order mark and line endings stay as they are. */
export function withFinalStatus(bytes: Buffer, { file, status }: Task): Buffer {
  const encoding = encodingOf(bytes);
  const encode = (text: string): Buffer => {
    const encoded = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
    return encoding === 'utf-16be' ? encoded.swap16() : encoded;
  };
  const start = bytes.length - encode(decodeText(bytes, file, 'ambiguous').slice(status.offset)).length;
  return Buffer.concat([
    bytes.subarray(0, start),
    encode(status.final),
    bytes.subarray(start + encode(status.value).length),
  ]);
}

/** Work that a promoted task would seem to vouch for, though the gate never saw it. */
async function findUnchecked(
  repository: Repository,
  revision: string,
  { path, bytes, task }: TaskFile,
): Promise<Blocker[]> {
  const { commit, changedPaths } = await readState(repository);
  const others = changedPaths.filter((changed) => changed !== task.file);
  const blockers: Blocker[] = [];
  if (others.length > 0) {
    const message = `These changes were not checked: ${listPaths(others)}. Commit or discard them.`;
    blockers.push({ code: 'uncommitted_changes', message });
  }
  const moved = commit !== revision ? 'HEAD' : !(await readBytes(path))?.equals(bytes) && task.file;
  if (moved)
    blockers.push({
      code: 'changed_meanwhile',
      message: `${moved} changed while the checks ran. Run the gate again.`,
    });
  return blockers;
}

function editedError({ task }: TaskFile): HarnError {
  return new HarnError('io', `${task.file} changed as the gate ended, so its status was not set.`, {
    hint: 'Run the gate again.',
  });
}
