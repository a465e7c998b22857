import type { BenchReport, BenchRow } from '../../../bench/schemas.js';
import { REASONS, type Reason } from '../../../catalog/records/status.js';
import type { Registry } from '../../../catalog/registry/registry.js';
import type { Rehearsal } from '../../../rehearse/rehearse.js';
import type { Dimension } from '../../../sdk/index.js';
import { formatDuration } from '../../output/layout.js';
import { type Line, type Tone, toned } from '../../output/lines.js';
import { type Block, type Document, list, paragraph, section, type Text } from '../../report/document.js';
import { writeText } from '../../report/text.js';
import { describeProblem, PROBLEMS_TITLE } from './adapters.js';
import { BASES_LEGEND, groupedRows, renderMatrix } from './matrix.js';

export type Report = BenchReport & { rehearsals?: Rehearsal['summary'][] };

export function renderBench(report: Report, registry: Registry): Line[] {
  const tallies: Block = {
    type: 'facts',
    rows: [
      ['Verdicts', counts(report.summary)],
      ['Bases', counts(report.basisSummary)],
    ],
  };
  return [...renderMatrix(report), '', ...writeText({ blocks: [tallies, ...remarksOn(report, registry)] })];
}

export function benchDocument(report: Report, registry: Registry, passed: boolean): Document {
  const { adapters, results, mode } = report;
  const cell = (id: string, name: string): Text => {
    const row = results.find(({ adapter, dimension }) => adapter === id && dimension === name);
    return row ? [row.verdict === 'drift' ? toned('bad', 'drift') : row.verdict, ` (${row.basis})`] : '';
  };
  const rows = groupedRows(report).flatMap(({ title, names }) => [
    [toned('bold', title), ...adapters.map(() => '')],
    ...names.map((name) => [name, ...adapters.map((id) => cell(id, name))]),
  ]);
  return {
    title: `harn ${mode === 'rehearsal' ? 'rehearsal' : 'bench'}: ${passed ? 'passed' : 'failed'}`,
    summary: `Verdicts: ${counts(report.summary)}. Bases: ${counts(report.basisSummary)}.`,
    blocks: [
      ...remarksOn(report, registry),
      section(
        'Every claim',
        { type: 'table', head: ['Dimension', ...adapters], rows },
        paragraph(BASES_LEGEND),
      ),
    ],
  };
}

const counts = (tally: Record<string, number>): string =>
  Object.entries(tally)
    .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
    .join(', ');

/** What goes with the matrix, in every format that has one. */
function remarksOn(report: Report, registry: Registry): Block[] {
  const remark = (title: string, entries: string[], tone?: Tone): Block =>
    section({ text: title, tone }, list(entries));
  const rows = (test: (row: BenchRow) => boolean): string[] =>
    report.results
      .filter(test)
      .map(({ adapter, dimension, note = '' }) => `${adapter} ${dimension}: ${note}`);
  return [
    remark('Rehearsals', (report.rehearsals ?? []).map(describeRehearsal)),
    remark(
      'Not checked',
      rows(({ dimension, verdict }) =>
        dimension === 'binary' ? verdict !== 'supported' : dimension !== 'contract' && verdict === 'skipped',
      ),
    ),
    remark('Not supported', reasonsForNo(report, registry)),
    remark(
      'Settled by rehearsal',
      rows(({ dimension, basis }) => dimension === 'contract' && basis === 'rehearsed'),
    ),
    remark(
      'Ignored records',
      report.ignoredRecords.map(
        ({ adapter, kind, reason }) => `${adapter} ${kind} (${reason}): ${REASONS[reason as Reason]}.`,
      ),
    ),
    remark(
      'Drift',
      rows(({ verdict }) => verdict === 'drift'),
      'bad',
    ),
    remark(PROBLEMS_TITLE, report.pluginProblems.map(describeProblem), 'bad'),
    remark('Next', nextSteps(report, registry)),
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
