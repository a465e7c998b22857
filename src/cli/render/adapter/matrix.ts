import type { BenchReport, BenchRow } from '../../../bench/schemas.js';
import { GROUPS, groupOf } from '../../../sdk/dimensions.js';
import { WIDTH, wrap } from '../../output/layout.js';
import { type Line, type Span, toned } from '../../output/lines.js';
import { verdictSpan } from './adapters.js';

type Matrix = Pick<BenchReport, 'adapters' | 'results'>;

/** The heading of the rows that are about the adapter itself. */
const HOST_GROUP = 'Adapter';

/** The names of a report's rows, under their headings. */
export function groupedRows({ results }: Matrix): { title: string; names: string[] }[] {
  const all = [...new Set(results.map(({ dimension }) => dimension))];
  return [HOST_GROUP, ...GROUPS]
    .map((title) => ({ title, names: all.filter((name) => (groupOf(name) ?? HOST_GROUP) === title) }))
    .filter(({ names }) => names.length > 0);
}

export const BASES_LEGEND: string =
  'attested: seen on the installed CLI; rehearsed: seen against a scripted model; ' +
  "adapter: harn's own code only; declared: not checked.";

const VERDICTS: Record<BenchRow['verdict'], { word: string; sign: string }> = {
  supported: { word: 'yes', sign: '✓' },
  partial: { word: 'part', sign: '~' },
  unsupported: { word: 'no', sign: '✗' },
  drift: { word: 'DRIFT', sign: '!' },
  unknown: { word: '?', sign: '?' },
  skipped: { word: 'skip', sign: '>' },
  not_applicable: { word: 'n/a', sign: '-' },
};

const LETTERS: Record<BenchRow['basis'], string> = {
  attested: 'a',
  rehearsed: 'r',
  adapter: 'c',
  declared: ' ',
};

interface Layout {
  /** How many adapters fit beside the longest dimension in 80 columns. */
  columns: number;
  header(ids: string[], margin: number): Line[];
  cell(row: BenchRow): Span[];
  legend: string;
}

const clip = (id: string, width: number): string => (id.length > width ? `${id.slice(0, width - 1)}…` : id);

const IN_WORDS: Layout = {
  columns: 3,
  header: (ids, margin) => [
    toned(
      'bold',
      ' '.repeat(margin) +
        ids
          .map((id) => clip(id, 15).padEnd(17))
          .join('')
          .trimEnd(),
    ),
  ],
  cell: ({ verdict, basis }) => [verdictSpan(verdict, VERDICTS[verdict].word.padEnd(6)), basis.padEnd(11)],
  legend: `yes = supported, part = partial, no = unsupported, ? = unknown. ${BASES_LEGEND}`,
};

/** Each id has a line of its own, with a rule down to its column. */
const IN_SIGNS: Layout = {
  columns: 11,
  header: (ids, margin) =>
    ids.map((id, at) => {
      const rules = ' '.repeat(margin) + '│   '.repeat(at);
      return [toned('dim', rules), toned('bold', clip(id, WIDTH - rules.length))];
    }),
  cell: ({ verdict, basis }) => [verdictSpan(verdict, VERDICTS[verdict].sign), `${LETTERS[basis]}  `],
  legend:
    '✓ supported, ~ partial, ✗ unsupported, ! drift, ? unknown, > skipped, - not applicable. ' +
    "a: attested on the installed CLI; r: rehearsed against a scripted model; c: harn's own code only; " +
    'no letter: not checked. For words, name up to three adapters.',
};

/** The verdict and basis of each adapter on each dimension, with a legend. */
export function renderMatrix(report: Matrix): Line[] {
  const { adapters, results } = report;
  const layout = adapters.length <= IN_WORDS.columns ? IN_WORDS : IN_SIGNS;
  const margin = Math.max(0, ...results.map(({ dimension }) => dimension.length)) + 4;
  const lineOf = (name: string, ids: string[]): Line => {
    const spans = results
      .filter(({ adapter, dimension }) => dimension === name && ids.includes(adapter))
      .flatMap(layout.cell);
    return [`  ${name}`.padEnd(margin), ...spans.slice(0, -1), String(spans.at(-1)).trimEnd()];
  };
  const lines: Line[] = [];
  for (let from = 0; from < adapters.length; from += layout.columns) {
    const ids = adapters.slice(from, from + layout.columns);
    lines.push(...layout.header(ids, margin));
    for (const { title, names } of groupedRows(report))
      lines.push(toned('bold', title), ...names.map((name) => lineOf(name, ids)));
    lines.push('');
  }
  return [...lines, ...wrap(layout.legend).map((text) => toned('dim', text))];
}
