import type { AttestReport, AttestResult } from '../../../attest/schemas.js';
import { counted } from '../../../base/text/counted.js';
import { reconcile } from '../../../bench/reconcile.js';
import type { Registry } from '../../../catalog/registry/registry.js';
import type { Dimension } from '../../../sdk/index.js';
import { billingMode } from '../../../turn/billing.js';
import { wrap } from '../../output/layout.js';
import { type Line, type Tone, toned } from '../../output/lines.js';
import { verdictSpan } from './adapters.js';

const TONES: Record<string, Tone> = { recorded: 'good', skipped: 'dim' };

/** `configured` is the config's billing mode, which the bench will use unless it is told another. */
export function renderAttest(report: AttestReport, registry: Registry, configured?: boolean): Line[] {
  const flag = report.billingMode === 'subscription' ? ' --subscription-only' : ' --no-subscription-only';
  const bench = `harn adapter bench${report.billingMode === billingMode(configured) ? '' : flag}`;
  return [
    ...report.results.flatMap((result) => [heading(result), ...details(result, registry), '']),
    `${report.recorded} of ${report.results.length} recorded, in billing mode "${report.billingMode}".`,
    ...(report.recorded > 0
      ? [`See it beside every claim: ${bench}`]
      : ['Check this machine with: harn doctor']),
  ];
}

function heading({ adapter, binaryVersion, outcome, turns, costUsd, endpoint }: AttestResult): Line {
  const facts = [
    turns && counted(turns, 'turn'),
    costUsd !== undefined && `about $${costUsd.toFixed(4)}`,
    endpoint && 'custom endpoint',
  ].filter(Boolean);
  return [
    toned('bold', [adapter, binaryVersion].filter(Boolean).join(' ')),
    ': ',
    toned(TONES[outcome] ?? 'bad', outcome),
    facts.length > 0 ? ` (${facts.join(', ')})` : '',
  ];
}

function details({ adapter, observations = {}, projection, note }: AttestResult, registry: Registry): Line[] {
  const { profile } = registry.get(adapter);
  const rows = Object.entries(observations).map(([name, attested]): [string, Line, string] => {
    const cell = reconcile(profile, name as Dimension, { attested });
    return [name, verdictSpan(cell.verdict, cell.verdict.replace('drift', 'DRIFT')), cell.note ?? ''];
  });
  if (projection && !observations.filesystemPolicyProjection)
    rows.push(['filesystemPolicyProjection', toned('warn', projection.outcome), projection.note]);
  const width = Math.max(...rows.map(([name]) => name.length)) + 2;
  return [
    ...rows.flatMap(([name, verdict, why]): Line[] => [
      [`  ${name.padEnd(width)}`, verdict].flat(),
      ...(why ? wrap(why, '    ').map((text) => toned('dim', text)) : []),
    ]),
    ...(note ? wrap(note, '  ') : []),
  ];
}
