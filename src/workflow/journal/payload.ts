import { HarnError } from '../../base/errors/harn-error.js';
import { blobPath, putBlob, readBlob } from '../../base/store/blobs.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { redact } from '../../base/text/secrets.js';
import type { RunFolder } from '../run-folder.js';
import type { Payload } from './entries.js';

/** What is inline stays in memory for the whole run. */
const MAX_INLINE_BYTES = 2048;

/**
 * Stores a value as JSON text, which keeps the order of its keys and any lone surrogate. Canonical JSON would
 * not, and a prompt built from the value would then differ on a resume.
 */
export async function storePayload(folder: RunFolder, given: string): Promise<Payload> {
  const json = redact(given);
  const bytes = Buffer.byteLength(json);
  return bytes > MAX_INLINE_BYTES
    ? putBlob(folder.blobs, json)
    : { digest: digestOfBytes(json), bytes, json };
}

export async function loadPayload(folder: RunFolder, payload: Payload): Promise<unknown> {
  const json = payload.json ?? (await readBlob(folder.blobs, payload))?.toString('utf8');
  if (json === undefined) throw lostPayload(folder, payload);
  return JSON.parse(json);
}

export function lostPayload(folder: RunFolder, payload: Payload): HarnError {
  const path = blobPath(folder.blobs, payload);
  return new HarnError('tampered', `The stored result ${path} is missing or was changed.`, {
    hint: 'Restore it, or start a new run.',
  });
}
