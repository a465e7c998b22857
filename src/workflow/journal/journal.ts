import { createHmac } from 'node:crypto';
import { HarnError } from '../../base/errors/harn-error.js';
import { checkBlob } from '../../base/store/blobs.js';
import { asStored, type ChainWriter, openChain } from '../../base/store/chain.js';
import { type ChainEnd, type ChainEntry, type ChainHead, readChain } from '../../base/store/chain-reader.js';
import { canonicalJson } from '../../base/store/digest.js';
import type { SigningKey } from '../../base/store/key.js';
import type { RunFolder } from '../run-folder.js';
import { type EntryBody, entryBodySchema, type JournalEntry, type Payload } from './entries.js';
import { lostPayload } from './payload.js';
import { applyEntry, createState, type RunState } from './state.js';

export interface Journal extends Omit<ChainWriter<EntryBody>, 'append'> {
  append(body: EntryBody): JournalEntry;
}

/**
 * Anyone can recompute a chain, and a resume would then seal what an agent had written into the journal. So each
 * entry proves that the holder of the key wrote it there. Only that host needs to check this, since elsewhere the
 * proof's seal covers the whole chain, and a signature for each entry slowed short agents by a sixth.
 */
function createMac({ privateKey }: SigningKey): (prev: unknown, body: object) => string {
  const secret = createHmac('sha256', privateKey.export({ format: 'der', type: 'pkcs8' }))
    .update('harn:workflow-entry')
    .digest();
  return (prev, body) =>
    createHmac('sha256', secret)
      .update(`${prev}${canonicalJson(body)}`)
      .digest('base64url');
}

export function openJournal(folder: RunFolder, key: SigningKey, after?: ChainHead): Journal {
  const chain = openChain<EntryBody & { at: string; mac: string }>(folder.journal, { after });
  const macOf = createMac(key);
  return {
    ...chain,
    append(body) {
      const dated = asStored({ ...body, at: new Date().toISOString() });
      return chain.append({ ...dated, mac: macOf(chain.head().digest, dated) });
    },
  };
}

export interface Reading {
  state: RunState;
  end: Exclude<ChainEnd, { status: 'broken' }>;
  /** The results that are stored beside the journal. */
  blobs: Payload[];
}

/**
 * Folds a journal into the run's state. Throws a `HarnError` for any fault but a torn last line. Given a key, it
 * also requires that this key's holder wrote every entry. Given an earlier reading, it goes on from there, and
 * changes that reading's state.
 */
export async function readJournal(folder: RunFolder, key?: SigningKey, earlier?: Reading): Promise<Reading> {
  const state = earlier?.state ?? createState();
  const blobs = new Map(earlier?.blobs.map((payload) => [payload.digest, payload]));
  const macOf = key && createMac(key);
  const visit = (line: ChainEntry): string | undefined => {
    const { seq, prev, digest: _, mac, ...body } = line;
    // The chain allows this field beside its digests, so here nothing would cover it.
    if ('signature' in body) return 'the entry was edited';
    if (macOf && mac !== macOf(prev, body)) {
      if (seq > 1) return 'harn did not write this entry';
      throw new HarnError('foreign_key', `${folder.journal} was not written with this host's key.`, {
        hint: 'Resume the run where it was started, or start a new one.',
      });
    }
    if (!entryBodySchema.safeParse(body).success || (seq === 1 && body.type !== 'run_started')) {
      throw new HarnError('unreadable', `${folder.journal}:${seq}: this harn cannot read the entry.`, {
        hint: 'A later version may have written it. Update harn.',
      });
    }
    const entry = line as unknown as JournalEntry;
    applyEntry(state, entry);
    const payload = payloadOf(entry);
    if (payload && payload.json === undefined) blobs.set(payload.digest, payload);
    if (entry.type === 'attempt_ended' && entry.tools && entry.tools.json === undefined)
      blobs.set(entry.tools.digest, entry.tools);
    return undefined;
  };
  const end = await readChain(folder.journal, visit, earlier?.end.head);
  if (end.status !== 'broken') return { state, end, blobs: [...blobs.values()] };
  throw new HarnError('tampered', `${folder.journal}:${end.line}: ${end.reason}.`, {
    hint: 'Restore the journal, or start a new run.',
  });
}

function payloadOf(entry: JournalEntry): Payload | undefined {
  if (entry.type === 'approval_asked') return entry.show;
  return 'result' in entry ? entry.result : 'output' in entry ? entry.output : undefined;
}

export async function requireBlobs(folder: RunFolder, { blobs }: Reading): Promise<void> {
  for (const payload of blobs) {
    if ((await checkBlob(folder.blobs, payload)) !== 'intact') throw lostPayload(folder, payload);
  }
}
