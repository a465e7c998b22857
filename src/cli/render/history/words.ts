import type { Cell, HistoryRelease, HistoryReport } from '../../../history/schemas.js';

export const releaseCount = (count: number): string => `${count} release${count === 1 ? '' : 's'}`;

const MARKS = new Map(Object.entries({ supported: '+', partial: '~', unsupported: 'x', not_checked: '?' }));

export const statusOf = ({ cells }: HistoryRelease, dimension: string): string =>
  cells[dimension]?.status ?? 'not_checked';

export const markOf = (status: string): string => MARKS.get(status) ?? '?';

export const wordsOf = (status: string): string => status.replace('_', ' ');

export const LEGEND: string = [...MARKS].map(([status, mark]) => `${mark} ${wordsOf(status)}`).join(', ');

export function titleOf({ adapter, releases, shard }: HistoryReport): string {
  const ends = [...new Set([releases[0]?.version, releases.at(-1)?.version])].join(' to ');
  const part = shard ? `, part ${shard.index} of ${shard.count}` : '';
  return `${adapter}: ${releaseCount(releases.length)}${ends && `, ${ends}`}${part}`;
}

export function summaryOf({ releases, dimensions }: HistoryReport): string {
  const statuses = releases.flatMap((release) => dimensions.map(({ name }) => statusOf(release, name)));
  const open = statuses.filter((status) => status === 'not_checked').length;
  if (open === statuses.length) return 'Nothing could be checked.';
  const losing = releases
    .filter(({ changes }) => changes.some(({ lost }) => lost))
    .map(({ version }) => version);
  const losses = losing.length > 0 ? `Something was lost at ${losing.join(', ')}.` : 'No loss was seen.';
  return open > 0 ? `${losses} Not checked: ${open} of ${statuses.length} cells.` : losses;
}

/** A list under a heading. Each entry is about one release, or a run of them. */
export interface Section {
  title: string;
  lead?: string;
  entries: { versions: string; text: string }[];
}

export function sectionsOf(report: HistoryReport): Section[] {
  const { releases, verified } = report;
  const changes = releases.flatMap(({ version, changes, cells }) =>
    changes.map(({ dimension, since, from, to, lost }) => ({
      versions: version,
      text: `${lost ? 'Lost' : 'Gained'} ${dimension}: ${from} in ${since}, now ${to}. ${cells[dimension]?.note ?? ''}`.trim(),
    })),
  );
  const wasLost = (dimension: string): boolean =>
    releases.some((release) =>
      release.changes.some((change) => change.lost && change.dimension === dimension),
    );
  return [
    { title: 'What changed', entries: changes },
    {
      title: 'Unsupported from the start',
      entries: remarks(report, (cell, name) => cell.status === 'unsupported' && !wasLost(name)),
    },
    {
      title: 'Not checked: could not be run',
      entries: [
        ...grouped(report, ({ problem }) => (problem ? [problem] : [])),
        ...remarks(report, ({ status, observed }) => status === 'not_checked' && !observed),
      ],
    },
    {
      title: 'Not checked: had not worked before',
      lead: `These fell short, and worked on no earlier release here. The release may lack the feature, or the adapter${verified ? `, which was verified on ${verified},` : ''} may not know how to ask it.`,
      entries: remarks(report, ({ status, observed }) => status === 'not_checked' && Boolean(observed)),
    },
  ].filter(({ entries }) => entries.length > 0);
}

/** The notes of some cells. Dimensions with the same note share an entry. */
function remarks(report: HistoryReport, isWanted: (cell: Cell, name: string) => boolean): Section['entries'] {
  return grouped(report, ({ cells }) => {
    const wanted = Object.entries(cells).filter(([name, cell]) => isWanted(cell, name));
    return [...new Set(wanted.map(([, { note }]) => note))].map((note) => {
      const names = wanted.filter(([, cell]) => cell.note === note).map(([name]) => name);
      return `${names.join(', ')}${note ? `: ${note}` : ''}`;
    });
  });
}

/** Says each text once for a run of neighbouring releases that all have it. */
function grouped(
  { releases }: HistoryReport,
  textsOf: (release: HistoryRelease) => string[],
): Section['entries'] {
  const texts = releases.map(textsOf);
  return releases.flatMap(({ version }, at) =>
    (texts[at] ?? [])
      .filter((text) => !texts[at - 1]?.includes(text))
      .map((text) => {
        let end = at;
        while (texts[end + 1]?.includes(text)) end++;
        return { versions: end === at ? version : `${version} to ${releases[end]?.version}`, text };
      }),
  );
}

/** The dimensions that had one status throughout are named in a sentence, so that a table holds only the others. */
export function splitRows({ dimensions, releases }: HistoryReport): { rows: string[]; steady: string[] } {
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
