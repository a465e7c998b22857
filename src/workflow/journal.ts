import { HarnError } from '../errors/harn-error.js';
import { checkBlob } from '../store/blobs.js';
import { type ChainWriter, openChain } from '../store/chain.js';
import { type ChainEnd, type ChainHead, readChain } from '../store/chain-reader.js';
import type { PublicKey, SigningKey } from '../store/key.js';
import { checkSignature, signDigest } from '../store/seal.js';
import { type EntryBody, entryBodySchema, type JournalEntry, type Payload } from './entries.js';
import { lostPayload } from './payload.js';
import type { RunFolder } from './run-folder.js';
import { applyEntry, createState, type RunState } from './state.js';

export type Journal = ChainWriter<EntryBody & { at: string }>;

const PURPOSE = 'workflow-entry';

/** Every entry is signed, or a resume would seal whatever an agent had written into the journal. */
export function openJournal(folder: RunFolder, key: SigningKey, after?: ChainHead): Journal {
  return openChain(folder.journal, { after, sign: (digest) => signDigest(PURPOSE, digest, key) });
}

export interface Reading {
  state: RunState;
  end: Exclude<ChainEnd, { status: 'broken' }>;
}

/**
 * Folds a journal into the run's state. Throws a `HarnError` for any fault but a torn last line. Given a key, it
 * also checks every signature and stored result.
 */
export async function readJournal(folder: RunFolder, key?: PublicKey): Promise<Reading> {
  const state = createState();
  const blobs = new Map<string, Payload>();
  const end = await readChain(folder.journal, (line) => {
    const seal = key ? checkSignature(PURPOSE, line.digest, line.signature, key) : 'valid';
    if (seal === 'foreign_key' && line.seq === 1) {
      throw new HarnError(seal, `${folder.journal} was signed on another host, or with a lost key.`, {
        hint: 'Resume the run where it was started, or start a new one.',
      });
    }
    if (seal !== 'valid') return 'its signature fails';
    if (!entryBodySchema.safeParse(line).success) {
      throw new HarnError('unreadable', `${folder.journal}:${line.seq}: this harn cannot read the entry.`, {
        hint: 'A later version may have written it. Update harn.',
      });
    }
    const entry = line as unknown as JournalEntry;
    applyEntry(state, entry);
    const payload = 'result' in entry ? entry.result : 'output' in entry ? entry.output : undefined;
    if (payload && payload.json === undefined) blobs.set(payload.digest, payload);
    return undefined;
  });
  if (end.status === 'broken') {
    throw new HarnError('tampered', `${folder.journal}:${end.line}: ${end.reason}.`, {
      hint: 'Restore the journal, or start a new run.',
    });
  }
  for (const payload of key ? blobs.values() : []) {
    if ((await checkBlob(folder.blobs, payload)) !== 'intact') throw lostPayload(folder, payload);
  }
  return { state, end };
}

/** A whole run, copied to another's folder, has sound signatures. */
export function requireOwnJournal(folder: RunFolder, state: RunState): void {
  const runId = state.legs[0]?.start.runId ?? folder.runId;
  if (runId === folder.runId) return;
  throw new HarnError('tampered', `${folder.journal} belongs to the run ${runId}.`, {
    hint: 'Give its folder that name again.',
  });
}
