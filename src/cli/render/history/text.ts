import type { HistoryRelease, HistoryReport } from '../../../history/schemas.js';
import { table, WIDTH, wrap } from '../../output/layout.js';
import { type Line, type Tone, toned } from '../../output/lines.js';
import { LEGEND, markOf, sectionsOf, splitRows, statusOf, summaryOf, titleOf } from './words.js';

const TONES: Record<string, Tone> = { '+': 'good', '~': 'warn', x: 'bad' };

export function renderHistory(report: HistoryReport): Line[] {
  const { rows, steady } = splitRows(report);
  return [
    toned('bold', titleOf(report)),
    ...wrap(summaryOf(report)),
    ...(rows.length > 0 ? [...matrix(rows, report.releases), '', toned('dim', LEGEND)] : []),
    ...steady.flatMap((sentence) => ['', ...wrap(sentence)]),
    ...sectionsOf(report).flatMap(({ title, lead, entries }) => [
      '',
      toned('bold', title),
      ...(lead ? wrap(lead, '  ').map((text) => toned('dim', text)) : []),
      ...table(entries.map(({ versions, text }) => [`  ${versions}`, text])),
    ]),
  ];
}

/** Dimension against release, in as many blocks as the width calls for. */
function matrix(rows: readonly string[], releases: readonly HistoryRelease[]): Line[] {
  const widest = (words: readonly string[]): number => Math.max(...words.map(({ length }) => length)) + 2;
  const fits = Math.max(
    1,
    Math.floor((WIDTH + 2 - widest(rows)) / widest(releases.map(({ version }) => version))),
  );
  return Array.from({ length: Math.ceil(releases.length / fits) }).flatMap((_, block) => {
    const shown = releases.slice(block * fits, (block + 1) * fits);
    const marks = (name: string): Line[] =>
      shown
        .map((release) => markOf(statusOf(release, name)))
        .map((mark) => toned(TONES[mark] ?? 'dim', mark));
    const head = ['', ...shown.map(({ version }) => toned('bold', version))];
    return ['', ...table([head, ...rows.map((name) => [name, ...marks(name)])])];
  });
}
