import type { BillingMode } from '../../turn/billing.js';
import type { BinaryState } from '../../turn/binary/binary.js';
import type { RegisteredAdapter } from '../registry/registry.js';
import type { ObservationRecord } from './schemas.js';
import { type RecordKind, type RecordPlace, readRecord } from './store.js';
import { subjectOf } from './subject.js';

/** Why a record does not count, in words. The keys are the contract's `reason` values. */
export const REASONS = {
  version_changed: 'the installed version is another, or cannot be read',
  binary_changed: 'another executable with the same version is installed',
  binary_missing: 'the binary is not installed',
  profile_changed: "the adapter's claims have changed",
  adapter_changed: 'the adapter has changed',
  adapter_missing: 'no installed plugin has that adapter',
  billing_mode: 'it was made in the other billing mode',
  tampered: 'its digest or signature fails',
  foreign_key: 'it was sealed on another host, or with a lost key',
  key_unreadable: "this host's signing key cannot be read; see: harn doctor",
  too_large: 'it is larger than the limit of 4 MiB',
  inaccessible: 'its file cannot be opened',
  unreadable: 'it is damaged, or in a format that this version of harn does not know',
} as const;

export type Reason = keyof typeof REASONS;

/** `record` is there whenever its seal holds. */
export type RecordStatus =
  | { current: true; record: ObservationRecord }
  | { current: false; reason: Reason; record?: ObservationRecord };

/** A kind is absent when there is no such file. */
export type RecordStatuses = Partial<Record<RecordKind, RecordStatus>>;

/** Reads an adapter's two records, and says whether each still counts. Age alone never expires one. */
export async function readRecordStatuses(
  place: RecordPlace,
  adapter: RegisteredAdapter,
  binary: BinaryState,
  mode: BillingMode,
): Promise<RecordStatuses> {
  const statusOf = async (kind: RecordKind): Promise<RecordStatus | undefined> => {
    const stored = await readRecord(place, kind, adapter.profile.id);
    if (!stored) return undefined;
    if ('reason' in stored) return { current: false, reason: stored.reason };
    const { record } = stored;
    const otherMode = kind === 'attestation' && record.billingMode !== mode;
    const reason = whatChanged(record, adapter, binary) ?? (otherMode ? 'billing_mode' : undefined);
    return reason ? { current: false, reason, record } : { current: true, record };
  };
  const [attestation, rehearsal] = await Promise.all([statusOf('attestation'), statusOf('rehearsal')]);
  return { ...(attestation && { attestation }), ...(rehearsal && { rehearsal }) };
}

function whatChanged(
  record: ObservationRecord,
  adapter: RegisteredAdapter,
  binary: BinaryState,
): Reason | undefined {
  if (binary.state === 'missing') return 'binary_missing';
  if (binary.state === 'no_version' || binary.version !== record.binaryVersion) return 'version_changed';
  const now = subjectOf(adapter, binary);
  if (now.binaryFingerprint !== record.binaryFingerprint) return 'binary_changed';
  if (now.profileDigest !== record.profileDigest) return 'profile_changed';
  return now.adapterDigest === record.adapterDigest ? undefined : 'adapter_changed';
}
