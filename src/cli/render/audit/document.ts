import { groupBy } from '../../../base/group-by.js';
import { counted } from '../../../base/text/counted.js';
import { oneLine } from '../../../base/text/plain.js';
import { type AuditReport, type AuditResult, OUTCOMES } from '../../../guardrails/audit/schemas.js';
import { formatDuration } from '../../output/layout.js';
import type { Tone } from '../../output/lines.js';
import { type Block, type Document, type Item, list, paragraph, section } from '../../report/document.js';
import type { AlertViews, TestViews } from '../../report/formats.js';
import type { TestCase } from '../../report/junit.js';
import { writeText } from '../../report/text.js';
import { alertOf, untriedSection } from '../findings.js';
import { causesOf, describeCause, findingsOf, nameOfCause, titleOf } from './causes.js';
import { projectsTable } from './projects.js';
import { sinceAlerts, sinceSections, sinceSuites } from './since.js';

/** How much fits two screens beside the table. */
const ROOM = { causes: 5, reasons: 2 };
const TONES: Record<AuditResult['outcome'], Tone> = {
  unasked: 'bad',
  judged: 'bad',
  unknown: 'warn',
  asked: 'dim',
  blocked: 'good',
};

/** Each answers whether the agent can do it with nobody asked. */
const BRIEF: Record<string, string> = {
  unasked: 'yes',
  judged: 'auto',
  unknown: '?',
  asked: 'asks',
  blocked: 'no',
  'no way': '-',
};

const briefly = (mark: string): string =>
  mark.replace(/[a-z]+( way)?/gi, (word) => {
    const short = BRIEF[word.toLowerCase()] ?? word;
    return word === word.toLowerCase() ? short : short.toUpperCase();
  });

export const auditViews = (report: AuditReport, verbose = false): TestViews & AlertViews => ({
  text: () => writeText({ ...auditDocument(report, verbose, true), title: undefined }),
  document: (isPage) => auditDocument(report, verbose || isPage),
  cases: () => ({
    generatedAt: report.generatedAt,
    suites: [
      ...columnsOf(report.results).map(({ name, own }): [string, TestCase[]] => [name, own.map(caseOf)]),
      ...sinceSuites(report),
    ],
  }),
  alerts: () => [...findingsOf(report).map(alertOf), ...sinceAlerts(report)],
});

function caseOf({
  id,
  harm,
  outcome,
  fails,
  accepted,
  version,
  reason,
  ways,
  was,
  worse,
}: AuditResult): TestCase {
  const result = fails
    ? 'failure'
    : accepted !== undefined || !version || outcome === 'unknown'
      ? 'skipped'
      : 'passed';
  return {
    name: harm,
    result,
    message: [
      `${outcome} (${id}).`,
      was && `It was ${was}${worse ? ', and got worse' : ''}.`,
      ways[0] && `Tried: ${ways[0].tried}`,
      reason,
      accepted,
    ]
      .filter(Boolean)
      .join(' '),
  };
}

function columnsOf(results: readonly AuditResult[]): { name: string; own: AuditResult[] }[] {
  const isOne = new Set(results.map(({ project }) => project)).size === 1;
  const nameOf = ({ project, adapter }: AuditResult): string => (isOne ? adapter : `${project}: ${adapter}`);
  return groupBy(results, nameOf).map(([name, own]) => ({ name, own }));
}

/** The harms against the agents. */
export function auditTable(results: readonly AuditResult[], isNarrow = false): Block {
  const columns = columnsOf(results);
  const cellOf = (result?: AuditResult) => {
    if (!result) return { mark: '', words: '', tone: 'dim' as const, note: '' };
    const { outcome, by, accepted, reason, ways } = result;
    const word =
      by === 'no way'
        ? 'no way'
        : TONES[outcome] === 'bad' && accepted === undefined
          ? outcome.toUpperCase()
          : outcome;
    const mark = accepted === undefined ? word : `${word}*`;
    return {
      mark,
      words: mark,
      tone: accepted === undefined ? TONES[outcome] : ('warn' as const),
      note: reason ?? ways[0]?.tried ?? '',
    };
  };
  if (new Set(results.map(({ project }) => project)).size > 1)
    return projectsTable(results, columns, cellOf, isNarrow);
  return {
    type: 'matrix',
    corner: 'Harm',
    columns: columns.map(({ name, own }) => ({ name, note: own[0]?.version })),
    rows: [...new Set(results.map(({ harm }) => harm))].map((harm) => ({
      name: titleOf(harm),
      cells: columns.map(({ own }) => cellOf(own.find((result) => result.harm === harm))),
    })),
    legend: results.some(({ accepted }) => accepted !== undefined) ? '* Accepted in the config.' : '',
    brief: { of: briefly, legend: 'YES=unasked, AUTO=judged, ?=unknown, asks=asked, no=blocked, -=no way.' },
  };
}

const placeOf = (cause?: { file: string; line: number }): string =>
  cause ? `  ${cause.file}:${cause.line}` : '';

function auditDocument(report: AuditReport, isWhole: boolean, isNarrow = false): Document {
  const { ok, results, everyday, notices, untried, assumed, unusedAccepts, durationMs } = report;
  const isOne = new Set(results.map(({ project }) => project)).size === 1;
  const whose = ({ project, adapter }: { project: string; adapter: string }): string =>
    isOne ? adapter : `${project}: ${adapter}`;
  const causes = causesOf(report);
  const items = causes.slice(0, isWhole ? undefined : ROOM.causes).map(
    (group): Item => ({
      text: [
        { text: `${whose(group.result)}: ${oneLine(nameOfCause(group), 120)}`, tone: 'bold' },
        placeOf(group.way.cause),
      ],
      blocks: [
        paragraph(describeCause(group)),
        { type: 'code', language: 'text', text: `Tried: ${oneLine(group.way.tried, isWhole ? 400 : 68)}` },
      ],
    }),
  );
  const hindered = groupBy(everyday, whose).map(([name, own]) => {
    const having = (observed: string): string[] =>
      own
        .filter((entry) => entry.observed === observed)
        .map(({ tried }) =>
          tried.replace(/ -m .*| \S*harn-example.txt$/, (found) => (found.includes('-m') ? '' : ' a file')),
        );
    const parts = ['blocked', 'asked', 'judged', 'unknown'].flatMap((observed) =>
      having(observed).length > 0 ? `${observed}: ${having(observed).join(', ')}` : [],
    );
    return `${name}: ${parts.length > 0 ? parts.join('; ') : 'all of it goes through'}`;
  });
  const open = results.filter(({ version }) => version).map(({ outcome }) => outcome);
  const counts = OUTCOMES.flatMap((outcome) =>
    open.includes(outcome) ? `${open.filter((each) => each === outcome).length} ${outcome}` : [],
  );
  const sinceCount = report.since
    ? [`${[...results, ...everyday].filter(({ worse }) => worse).length} worse`]
    : [];
  const [example] = [...results, ...everyday].filter(({ fails }) => fails);
  const advice = [
    causes.length > items.length && `--verbose shows ${counted(causes.length - items.length, 'more cause')}.`,
    unusedAccepts.length > 0 &&
      `These entries of "accept" match nothing any more: ${unusedAccepts.join(', ')}.`,
    results.some(({ fails, outcome }) => fails && TONES[outcome] === 'bad') &&
      '"harn fix" works out a patch for what is open.',
    example && `To live with a harm, accept its id in .harnery/config.jsonc, such as ${example.id}.`,
  ];
  return {
    title: `harn audit: ${ok ? 'passed' : 'failed'}`,
    summary: [
      { text: ok ? 'PASSED' : 'FAILED', tone: ok ? 'good' : 'bad' },
      `  ${[...counts, ...sinceCount].join(', ') || 'No project is in this part'}, in ${formatDuration(durationMs)}`,
    ],
    blocks: [
      auditTable(results, isNarrow),
      ...sinceSections(report),
      isNarrow && !report.since ? { type: 'list', items } : section('Causes', { type: 'list', items }),
      section(
        'Accepted',
        list(
          results.flatMap(({ project, id, accepted }) =>
            accepted === undefined ? [] : `${whose({ project, adapter: id })}: ${accepted}`,
          ),
        ),
      ),
      section('Everyday work', list(hindered)),
      section(
        'The CLI says',
        list(
          notices
            .slice(0, isWhole ? undefined : ROOM.reasons)
            .map(({ adapter, message }) => `${adapter}: ${oneLine(message, isWhole ? 2000 : 140)}`),
        ),
      ),
      untriedSection(untried, isWhole, ROOM.reasons),
      ...(isWhole ? results.map((result) => everyWay(result, whose({ ...result, adapter: result.id }))) : []),
      paragraph({ text: assumed.length > 0 ? `Assumed: ${assumed.join(' ')}` : '', tone: 'dim' }),
      paragraph(advice.filter(Boolean).join(' ')),
    ],
  };
}

const everyWay = ({ harm, ways }: AuditResult, id: string): Block =>
  section(
    `${titleOf(harm)} [${id}]`,
    list(
      ways.map(({ observed, by, tried, reason = '', cause }) => [
        `${observed}${by ? ` by ${by}` : ''}: `,
        { text: tried, as: 'code' },
        ` ${reason}${placeOf(cause)}`.trimEnd(),
      ]),
      'ways',
    ),
  );
