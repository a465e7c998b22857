import type { RecordEntry, RecordListing } from '../../../catalog/records/schemas.js';
import { REASONS, type Reason } from '../../../catalog/records/status.js';
import { table } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { section } from './adapters.js';

export function renderRecords({ attestations, rehearsals }: RecordListing): Line[] {
  const entries = [
    ...attestations.map((entry) => ({ ...entry, kind: 'attestation' })),
    ...rehearsals.map((entry) => ({ ...entry, kind: 'rehearsal' })),
  ];
  if (entries.length === 0) {
    return [
      'No records yet. Make one with:',
      '  harn adapter rehearse      against a scripted model, at no cost',
      '  harn adapter attest --yes  one real turn each',
    ];
  }
  const header = ['adapter', 'record', 'version', 'observed', 'billing', 'counts'];
  const row = (entry: RecordEntry & { kind: string }): Line[] => [
    entry.adapter,
    entry.kind,
    entry.binaryVersion ?? '-',
    entry.observedAt?.slice(0, 10) ?? '-',
    entry.billingMode ?? '-',
    entry.current ? toned('good', 'yes') : toned('warn', 'no'),
  ];
  const ignored = entries.flatMap(({ adapter, kind, reason }) =>
    reason ? `${adapter} ${kind} (${reason}): ${REASONS[reason as Reason]}.` : [],
  );
  return [
    ...table([header.map((name) => toned('bold', name)), ...entries.map(row)]),
    ...section('Ignored records', ignored),
    ...(attestations.some(({ reason }) => reason === 'billing_mode')
      ? ['  Choose the mode with --subscription-only or --no-subscription-only.']
      : []),
    ...section(
      'Attested against a custom endpoint',
      attestations.flatMap(({ adapter, endpoint }) => (endpoint ? adapter : [])),
    ),
  ];
}
