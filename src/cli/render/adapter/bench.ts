import type { BenchReport, BenchRow } from '../../../bench/schemas.js';
import { REASONS, type Reason } from '../../../records/status.js';
import type { Registry } from '../../../registry/registry.js';
import type { Rehearsal } from '../../../rehearse/rehearse.js';
import type { Dimension } from '../../../sdk/index.js';
import { formatDuration, table } from '../../output/layout.js';
import type { Line, Tone } from '../../output/lines.js';
import { describeProblem, PROBLEMS_TITLE, section } from './adapters.js';
import { renderMatrix } from './matrix.js';

export type Report = BenchReport & { rehearsals?: Rehearsal['summary'][] };

export function renderBench(report: Report, registry: Registry): Line[] {
  return [
    ...renderMatrix(report),
    '',
    ...table([
      ['Verdicts', counts(report.summary)],
      ['Bases', counts(report.basisSummary)],
    ]),
    ...remarksOn(report, registry).flatMap(({ title, entries, tone }) => section(title, entries, tone)),
  ];
}

export const counts = (tally: Record<string, number>): string =>
  Object.entries(tally)
    .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
    .join(', ');

/** What goes with the matrix, in every format that has one. */
export function remarksOn(
  report: Report,
  registry: Registry,
): { title: string; entries: string[]; tone?: Tone }[] {
  const rows = (test: (row: BenchRow) => boolean): string[] =>
    report.results
      .filter(test)
      .map(({ adapter, dimension, note = '' }) => `${adapter} ${dimension}: ${note}`);
  return [
    { title: 'Rehearsals', entries: (report.rehearsals ?? []).map(describeRehearsal) },
    {
      title: 'Not checked',
      entries: rows(({ dimension, verdict }) =>
        dimension === 'binary' ? verdict !== 'supported' : dimension !== 'contract' && verdict === 'skipped',
      ),
    },
    { title: 'Not supported', entries: reasonsForNo(report, registry) },
    {
      title: 'Settled by rehearsal',
      entries: rows(({ dimension, basis }) => dimension === 'contract' && basis === 'rehearsed'),
    },
    {
      title: 'Ignored records',
      entries: report.ignoredRecords.map(
        ({ adapter, kind, reason }) => `${adapter} ${kind} (${reason}): ${REASONS[reason as Reason]}.`,
      ),
    },
    { title: 'Drift', entries: rows(({ verdict }) => verdict === 'drift'), tone: 'bad' },
    { title: PROBLEMS_TITLE, entries: report.pluginProblems.map(describeProblem), tone: 'bad' },
    { title: 'Next', entries: nextSteps(report, registry) },
  ];
}

/** With more adapters than this, the reasons would bury the matrix. */
const MAX_EXPLAINED = 3;

function reasonsForNo({ adapters, results }: Report, registry: Registry): string[] {
  const rows = results.filter(({ verdict }) => verdict === 'unsupported');
  if (adapters.length > MAX_EXPLAINED && rows.length > 0)
    return [`For the reasons, name up to ${MAX_EXPLAINED} adapters.`];
  return rows.map(({ adapter, dimension, note }) => {
    const limit = registry.get(adapter).profile.capabilities[dimension as Dimension]?.note;
    return `${adapter} ${dimension}: ${limit ?? note ?? ''}`;
  });
}

export function describeRehearsal({
  adapter,
  outcome,
  binaryVersion,
  durationMs,
  note,
}: Rehearsal['summary']): string {
  const took = durationMs === undefined ? '' : ` in ${formatDuration(durationMs)}`;
  return `${[adapter, binaryVersion].filter(Boolean).join(' ')}: ${outcome}${took}. ${note ?? ''}`;
}

function nextSteps({ adapters, results, mode }: Report, registry: Registry): string[] {
  const has = (id: string, test: (row: BenchRow) => boolean): boolean =>
    results.some((row) => row.adapter === id && test(row));
  const unrehearsed = adapters.filter(
    (id) =>
      registry.get(id).redirect &&
      has(id, ({ dimension, verdict }) => dimension === 'binary' && verdict === 'supported') &&
      !has(id, ({ basis }) => basis === 'rehearsed'),
  );
  const steps: string[] = [];
  if (mode === 'offline' && unrehearsed.length > 0) {
    steps.push(`Observe the real CLIs, at no cost: harn adapter rehearse ${unrehearsed.join(' ')}`);
  }
  if (results.some(({ verdict, dimension }) => verdict === 'drift' && dimension !== 'contract')) {
    steps.push(
      'Do not rely on what drifted. Install the version that the adapter was verified against (harn adapter show), or update the adapter.',
    );
  }
  return steps;
}
