import { randomUUID } from 'node:crypto';
import { access, constants, lstat, readdir, rm } from 'node:fs/promises';
import { HarnError } from '../../base/errors/harn-error.js';
import { ioError } from '../../base/errors/system-error.js';
import type { Environment } from '../../base/process/launch.js';
import { ensureKey, readKey } from '../../base/store/key.js';
import { checkSeal, seal } from '../../base/store/seal.js';
import { parseSealed } from '../../base/store/sealed-file.js';
import { ensureStateFolder, replaceStateFile, statePath } from '../../base/store/state.js';
import { decodeText, readBytes } from '../../base/text/read-text.js';
import { ADAPTER_ID, ADAPTER_ID_RULE } from '../registry/schemas.js';
import { type ObservationRecord, recordSchema } from './schemas.js';

export type RecordKind = 'attestation' | 'rehearsal';

export type RecordBody = Omit<
  ObservationRecord,
  'schemaVersion' | 'observedAt' | 'recordDigest' | 'signature'
>;

/** The coordination root, and the environment that locates the signing key. */
export interface RecordPlace {
  root: string;
  env: Environment;
}

export type StoredRecord =
  | { record: ObservationRecord }
  | { reason: 'unreadable' | 'too_large' | 'inaccessible' | 'key_unreadable' | 'tampered' | 'foreign_key' };

export function recordPath(root: string, kind: RecordKind, id: string): string {
  if (!ADAPTER_ID.test(id)) throw new HarnError('usage', `The adapter id "${id}" ${ADAPTER_ID_RULE}.`);
  return statePath(root, 'adapters', `${kind}s`, `${id}.json`);
}

/** Throws now what a write would throw later, before time or tokens are spent. */
export async function prepareStore({ root, env }: RecordPlace, kind: RecordKind): Promise<void> {
  await ensureKey(env);
  const folder = await ensureStateFolder(root, 'adapters', `${kind}s`);
  await access(folder, constants.W_OK).catch((error: unknown) => {
    throw ioError(`write to ${folder}`, error, 'HARN_ROOT');
  });
}

/** As `prepareStore`, and also that nothing is in the way of this adapter's record. */
export async function prepareRecord(place: RecordPlace, kind: RecordKind, id: string): Promise<void> {
  const path = recordPath(place.root, kind, id);
  await prepareStore(place, kind);
  if ((await lstat(path).catch(() => undefined))?.isDirectory())
    throw new HarnError('io', `Cannot write ${path}: it is a folder.`, { hint: 'Move it away.' });
  // Only a write shows a full disk. The name is no adapter's, so it is never listed.
  const trial = `${path}.${randomUUID()}`;
  await replaceStateFile(trial, 'trial').finally(() => rm(trial, { force: true }).catch(() => {}));
}

/** The adapters that have a file of this kind. An absent or unreadable store has none. */
export async function storedIds(root: string, kind: RecordKind): Promise<string[]> {
  const names = await readdir(statePath(root, 'adapters', `${kind}s`)).catch(() => []);
  return names.flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []).filter((id) => ADAPTER_ID.test(id));
}

/** Seals a record and atomically replaces the adapter's earlier one. */
export async function writeRecord(
  place: RecordPlace,
  kind: RecordKind,
  body: RecordBody,
): Promise<ObservationRecord> {
  const path = recordPath(place.root, kind, body.adapter);
  await prepareStore(place, kind);
  const dated = { schemaVersion: 1 as const, ...body, observedAt: new Date().toISOString() };
  const record = seal(kind, 'recordDigest', dated, await ensureKey(place.env));
  await replaceStateFile(path, `${JSON.stringify(record, undefined, 2)}\n`);
  return record;
}

/** Gives `undefined` when there is none. A bad record is a reason, never an error, and is never repaired. */
export async function readRecord(
  place: RecordPlace,
  kind: RecordKind,
  id: string,
): Promise<StoredRecord | undefined> {
  const path = recordPath(place.root, kind, id);
  const bytes = await readBytes(path).catch((error: HarnError) => error);
  if (!bytes) return undefined;
  if (bytes instanceof Error) return { reason: bytes.code === 'limit' ? 'too_large' : 'inaccessible' };
  let raw: Record<string, unknown>;
  try {
    raw = parseSealed(decodeText(bytes, path, 'io'));
  } catch {
    return { reason: 'unreadable' };
  }
  if (raw.schemaVersion !== 1) return { reason: 'unreadable' };
  const key = await readKey(place.env).catch((error: HarnError) => error);
  if (key instanceof Error) return { reason: 'key_unreadable' };
  const check = checkSeal(kind, 'recordDigest', raw, key);
  if (check !== 'valid') return { reason: check };
  const record = recordSchema.safeParse(raw).data;
  if (!record) return { reason: 'unreadable' };
  // A true record, copied to another adapter's name.
  return record.adapter === id ? { record } : { reason: 'tampered' };
}
