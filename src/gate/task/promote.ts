import { resolve } from 'node:path';
import { type Repository, readState } from '../../base/git/repository.js';
import { replaceFile } from '../../base/store/state.js';
import { decodeText, encodeText, encodingOf, readBytes } from '../../base/text/read-text.js';
import type { PromoteOptions, Target } from '../gate.js';
import { executeGate } from '../run/execute.js';
import { listPaths, prepareTarget } from '../run/run.js';
import type { Blocker, GateReport } from '../schemas.js';
import { readTaskFile, type TaskFile } from './file.js';
import type { Task } from './task.js';

export async function promote(target: Target, options: PromoteOptions): Promise<GateReport> {
  const { repository } = target;
  const file = await readTaskFile(repository, resolve(options.cwd, options.taskFile));
  const gate = await prepareTarget(target, options, file.task);
  const finalBlockers = (): Promise<Blocker[]> => findUnchecked(repository, gate.revision, file);
  const report = await executeGate(gate, target.checkout, { ...options, finalBlockers });
  if (!report.passed) return report;

  const { value, final } = file.task.status;
  if (value.toLowerCase() === final) return { ...report, promotion: { from: value, to: value } };
  await replaceFile(file.path, withFinalStatus(file.bytes, file.task));
  return { ...report, promotion: { from: value, to: final } };
}

/** Splices the bytes, so that encoding, byte order mark and line endings stay as they are. */
export function withFinalStatus(bytes: Buffer, { file, status }: Task): Buffer {
  const encode = (text: string): Buffer => encodeText(text, encodingOf(bytes));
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
