import { existsSync } from 'node:fs';
import { type RecordStatus, readRecordStatuses } from '../../catalog/records/status.js';
import { type RecordPlace, recordPath } from '../../catalog/records/store.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import type { BillingMode } from '../../turn/billing.js';
import { probeBinary } from '../../turn/binary/binary.js';
import type { EntryOf } from '../journal/entries.js';

export type Citations = Pick<EntryOf<'adapter_used'>, 'attestation' | 'rehearsal'>;

/** An adapter's current records. */
export type CiteRecords = (adapter: RegisteredAdapter, signal: AbortSignal) => Promise<Citations>;

/** Reads an adapter's records once, before its first agent, so that an unused one costs no `--version`. */
export function recordsOnce(place: RecordPlace, mode: BillingMode): CiteRecords {
  const read = new Map<string, Promise<Citations>>();
  const cite: CiteRecords = async (adapter, signal) => {
    const kinds = ['attestation', 'rehearsal'] as const;
    if (!kinds.some((kind) => existsSync(recordPath(place.root, kind, adapter.profile.id)))) return {};
    const binary = await probeBinary(adapter, place.env, { signal });
    const { attestation, rehearsal } = await readRecordStatuses(place, adapter, binary, mode);
    return { attestation: citationOf(attestation), rehearsal: citationOf(rehearsal) };
  };
  return (adapter, signal) => {
    const citations = read.get(adapter.profile.id) ?? cite(adapter, signal);
    read.set(adapter.profile.id, citations);
    return citations;
  };
}

function citationOf(status?: RecordStatus): Citations['attestation'] {
  if (!status?.current) return undefined;
  const { binaryVersion, observedAt, recordDigest, endpoint } = status.record;
  return { binaryVersion, observedAt, recordDigest, endpoint };
}
