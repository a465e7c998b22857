import { groupBy } from '../../../base/group-by.js';
import { counted } from '../../../base/text/counted.js';
import type { Cell, HistoryRelease, HistoryReport } from '../../../compare/history/schemas.js';
import { type Tone, toned } from '../../output/lines.js';
import { type Block, type Document, type Matrix, paragraph, section } from '../../report/document.js';

const MARKS = new Map(Object.entries({ supported: '+', partial: '~', unsupported: 'x', not_checked: '?' }));
const TONES: Record<string, Tone> = { '+': 'good', '~': 'warn', x: 'bad' };

const statusOf = ({ cells }: HistoryRelease, dimension: string): string =>
  cells[dimension]?.status ?? 'not_checked';

const wordsOf = (status: string): string => status.replace('_', ' ');

const LEGEND = [...MARKS].map(([status, mark]) => `${mark} ${wordsOf(status)}`).join(', ');

/** A page has a row for every dimension, and first those in which something happened. */
export function historyDocument(report: HistoryReport, isPage: boolean): Document {
  const { releases, dimensions, harnVersion } = report;
  const { rows, steady } = splitRows(report);
  const names = isPage ? [...new Set([...rows, ...dimensions.map(({ name }) => name)])] : rows;
  const matrix: Block = {
    type: 'matrix',
    corner: 'Dimension',
    columns: releases.map(({ version, publishedAt }) => ({ name: version, note: publishedAt?.slice(0, 10) })),
    rows: names.map((name) => ({ name, cells: releases.map((release) => cellOf(release, name)) })),
    legend: isPage ? `${LEGEND}. Rehearsed by harn ${harnVersion} against a scripted model.` : LEGEND,
  };
  return {
    title: titleOf(report),
    blocks: [
      paragraph(summaryOf(report)),
      matrix,
      ...(isPage ? [] : steady.map(paragraph)),
      ...sectionsOf(report),
    ],
  };
}

function cellOf(release: HistoryRelease, name: string): Matrix['rows'][number]['cells'][number] {
  const status = statusOf(release, name);
  const [mark, words] = [MARKS.get(status) ?? '?', wordsOf(status)];
  const note = `${name} in ${release.version}: ${words}. ${release.problem ?? release.cells[name]?.note ?? ''}`;
  return { mark, words, tone: TONES[mark] ?? 'dim', note: note.trim() };
}

function titleOf({ adapter, releases, shard }: HistoryReport): string {
  const ends = [...new Set([releases[0]?.version, releases.at(-1)?.version])].join(' to ');
  const part = shard ? `, part ${shard.index} of ${shard.count}` : '';
  return `${adapter}: ${counted(releases.length, 'release')}${ends && `, ${ends}`}${part}`;
}

function summaryOf({ releases, dimensions }: HistoryReport): string {
  const statuses = releases.flatMap((release) => dimensions.map(({ name }) => statusOf(release, name)));
  const open = statuses.filter((status) => status === 'not_checked').length;
  if (open === statuses.length) return 'Nothing could be checked.';
  const losing = releases
    .filter(({ changes }) => changes.some(({ lost }) => lost))
    .map(({ version }) => version);
  const losses = losing.length > 0 ? `Something was lost at ${losing.join(', ')}.` : 'No loss was seen.';
  return open > 0 ? `${losses} Not checked: ${open} of ${statuses.length} cells.` : losses;
}

/** What is said about one release, or a run of them. */
type Entry = [versions: string, text: string];

const listed = (title: string, rows: Entry[], lead = ''): Block[] =>
  rows.length > 0 ? [section(title, paragraph(toned('dim', lead)), { type: 'facts', rows })] : [];

function sectionsOf(report: HistoryReport): Block[] {
  const { releases, verified } = report;
  const changes = releases.flatMap(({ version, changes, cells }) =>
    changes.map(
      ({ dimension, since, from, to, lost }): Entry => [
        version,
        `${lost ? 'Lost' : 'Gained'} ${dimension}: ${from} in ${since}, now ${to}. ${cells[dimension]?.note ?? ''}`.trim(),
      ],
    ),
  );
  const wasLost = (dimension: string): boolean =>
    releases.some((release) =>
      release.changes.some((change) => change.lost && change.dimension === dimension),
    );
  return [
    ...listed('What changed', changes),
    ...listed(
      'Unsupported from the start',
      remarks(report, (cell, name) => cell.status === 'unsupported' && !wasLost(name)),
    ),
    ...listed('Not checked: could not be run', [
      ...grouped(report, ({ problem }) => (problem ? [problem] : [])),
      ...remarks(report, ({ status, observed }) => status === 'not_checked' && !observed),
    ]),
    ...listed(
      'Not checked: had not worked before',
      remarks(report, ({ status, observed }) => status === 'not_checked' && Boolean(observed)),
      `These fell short, and worked on no earlier release here. The release may lack the feature, or the adapter${verified ? `, which was verified on ${verified},` : ''} may not know how to ask it.`,
    ),
  ];
}

/** The notes of some cells. Dimensions with the same note share an entry. */
function remarks(report: HistoryReport, isWanted: (cell: Cell, name: string) => boolean): Entry[] {
  return grouped(report, ({ cells }) => {
    const wanted = Object.entries(cells).filter(([name, cell]) => isWanted(cell, name));
    return groupBy(wanted, ([, { note }]) => note).map(([note, own]) => {
      const names = own.map(([name]) => name);
      return `${names.join(', ')}${note ? `: ${note}` : ''}`;
    });
  });
}

/** Says each text once for a run of neighbouring releases that all have it. */
function grouped({ releases }: HistoryReport, textsOf: (release: HistoryRelease) => string[]): Entry[] {
  const texts = releases.map(textsOf);
  return releases.flatMap(({ version }, at) =>
    (texts[at] ?? [])
      .filter((text) => !texts[at - 1]?.includes(text))
      .map((text): Entry => {
        let end = at;
        while (texts[end + 1]?.includes(text)) end++;
        return [end === at ? version : `${version} to ${releases[end]?.version}`, text];
      }),
  );
}

/** The dimensions that had one status throughout are named in a sentence, so that a table holds only the others. */
function splitRows({ dimensions, releases }: HistoryReport): { rows: string[]; steady: string[] } {
  const driven = releases.filter(({ problem }) => !problem);
  const names = driven.length > 0 ? dimensions.map(({ name }) => name) : [];
  const always = (status: string): string[] =>
    names.filter((name) => driven.every((release) => statusOf(release, name) === status));
  const [supported, partial] = [always('supported'), always('partial')];
  const scope = driven.length < releases.length ? 'every release that could be run' : 'every release';
  return {
    rows: names.filter((name) => !supported.includes(name) && !partial.includes(name)),
    steady: Object.entries({ Supported: supported, Partial: partial }).flatMap(([word, list]) =>
      list.length > 0 ? `${word} in ${scope}: ${list.join(', ')}.` : [],
    ),
  };
}
