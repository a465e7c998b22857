import type { BillingMode } from '../../turn/billing.js';
import { probeBinary } from '../../turn/binary/binary.js';
import type { Registry } from '../registry/registry.js';
import type { RecordEntry, RecordListing } from './schemas.js';
import { type RecordStatus, type RecordStatuses, readRecordStatuses } from './status.js';
import { type RecordKind, type RecordPlace, readRecord, storedIds } from './store.js';

const KINDS = ['attestation', 'rehearsal'] as const;

/** Every stored record, and whether it counts. Only an adapter that has one is asked for its version. */
export async function listRecords(
  place: RecordPlace,
  registry: Registry,
  mode: BillingMode,
): Promise<RecordListing> {
  const stored = await Promise.all(KINDS.map((kind) => storedIds(place.root, kind)));
  const all = await Promise.all(
    [...new Set(stored.flat())].sort().map(async (id) => {
      const adapter = registry.list({ all: true }).find(({ profile }) => profile.id === id);
      const statuses = adapter
        ? await readRecordStatuses(place, adapter, await probeBinary(adapter, place.env), mode)
        : await orphanStatuses(place, id);
      return { id, statuses };
    }),
  );
  const entries = (kind: RecordKind): RecordEntry[] =>
    all.flatMap(({ id, statuses: { [kind]: status } }) => (status ? entryOf(id, status) : []));
  return { attestations: entries('attestation'), rehearsals: entries('rehearsal') };
}

async function orphanStatuses(place: RecordPlace, id: string): Promise<RecordStatuses> {
  const statuses: RecordStatuses = {};
  for (const kind of KINDS) {
    const stored = await readRecord(place, kind, id);
    if (stored) statuses[kind] = { current: false, reason: 'adapter_missing', ...stored };
  }
  return statuses;
}

/** Nothing is repeated from a record whose seal does not hold. */
function entryOf(adapter: string, { record, ...status }: RecordStatus): RecordEntry {
  const { binaryVersion, observedAt, billingMode, endpoint, observations, recordDigest } = record ?? {};
  return {
    adapter,
    ...status,
    binaryVersion,
    observedAt,
    billingMode,
    endpoint,
    observations,
    recordDigest,
  };
}
