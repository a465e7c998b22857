import { existsSync } from 'node:fs';
import { HarnError } from '../../base/errors/harn-error.js';
import type { PublicKey } from '../../base/store/key.js';
import { faultOf } from '../input.js';
import type { Fault } from '../journal/entries.js';
import { readJournal, requireBlobs } from '../journal/journal.js';
import type { RunState } from '../journal/state.js';
import { checkLogs } from '../logs/read.js';
import type { RunFolder } from '../run-folder.js';
import type { Proof, Verification } from '../schemas.js';
import { readProof } from './proof.js';

/**
 * Checks the proof's seal, the journal's chain, stored results and logs, and that the two belong together.
 * `anyId` is for a folder that was named by its path, and may have been renamed on the way.
 */
export async function verifyRun(
  folder: RunFolder,
  key: PublicKey | undefined,
  anyId = false,
): Promise<Verification> {
  const problems: Fault[] = [];
  const attempt = <Value>(step: Promise<Value>): Promise<Value | undefined> =>
    step.catch((error: unknown) => {
      // A file that cannot be opened has not been judged.
      if (!(error instanceof HarnError) || error.code === 'io') throw error;
      problems.push({ ...faultOf(error), hint: undefined });
      return undefined;
    });

  const { proof, seal } = (await attempt(readProof(folder, key))) ?? {};
  if (seal === 'tampered')
    problems.push({ code: seal, message: `${folder.proof} was edited after it was sealed.` });
  if (seal === 'foreign_key') {
    problems.push({
      code: seal,
      message: `The proof was sealed with another key (${proof?.signature.keyId}).`,
      hint: 'Give --key the line that `harn key` prints on the machine that ran it.',
    });
  }
  if (proof && !anyId && proof.runId !== folder.runId) {
    problems.push({ code: 'mismatch', message: `The proof is that of the run ${proof.runId}.` });
  }
  const state = await attempt(checkJournal(folder, seal === 'valid' ? proof : undefined));
  const logs = state && (await checkLogs(folder, state));
  problems.push(...(logs?.problems ?? []));

  const valid = problems.length === 0;
  const runId = anyId && proof ? proof.runId : folder.runId;
  return {
    runId,
    valid,
    status: valid ? proof?.status : undefined,
    keyId: key?.keyId,
    scriptedModel: proof?.scriptedModel,
    logs: logs?.logs,
    approvals: valid ? proof?.approvals : undefined,
    problems,
  };
}

async function checkJournal(folder: RunFolder, proof?: Proof): Promise<RunState> {
  if (!existsSync(folder.journal)) throw new HarnError('tampered', `${folder.journal} is missing.`);
  const reading = await readJournal(folder);
  const { end } = reading;
  await requireBlobs(folder, reading);
  if (end.status === 'torn') throw new HarnError('torn', `${folder.journal}:${end.line}: ${end.reason}.`);
  if (!proof || proof.journal.digest === end.head.digest) return reading.state;
  throw new HarnError(
    'mismatch',
    `The proof seals another journal: its entry ${proof.journal.entries} is not the last one here.`,
  );
}
