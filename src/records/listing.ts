import type { Registry } from '../registry/registry.js';
import type { BillingMode } from '../turn/billing.js';
import { probeBinary } from '../turn/binary/binary.js';
import type { RecordEntry, RecordListing } from './schemas.js';
import { readStandings, type Standing, type Standings } from './standing.js';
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
      const standings = adapter
        ? await readStandings(place, adapter, await probeBinary(adapter, place.env), mode)
        : await orphanStandings(place, id);
      return { id, standings };
    }),
  );
  const entries = (kind: RecordKind): RecordEntry[] =>
    all.flatMap(({ id, standings: { [kind]: standing } }) => (standing ? entryOf(id, standing) : []));
  return { attestations: entries('attestation'), rehearsals: entries('rehearsal') };
}

async function orphanStandings(place: RecordPlace, id: string): Promise<Standings> {
  const standings: Standings = {};
  for (const kind of KINDS) {
    const stored = await readRecord(place, kind, id);
    if (stored) standings[kind] = { current: false, reason: 'adapter_missing', ...stored };
  }
  return standings;
}

/** Nothing is repeated from a record whose seal does not hold. */
function entryOf(adapter: string, { record, ...standing }: Standing): RecordEntry {
  const { binaryVersion, observedAt, billingMode, endpoint, observations, recordDigest } = record ?? {};
  return {
    adapter,
    ...standing,
    binaryVersion,
    observedAt,
    billingMode,
    endpoint,
    observations,
    recordDigest,
  };
}
