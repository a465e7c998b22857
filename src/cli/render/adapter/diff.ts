import type { DiffReport } from '../../../rehearse/schemas.js';
import { table, wrap } from '../../output/layout.js';
import { type Line, type Tone, toned } from '../../output/lines.js';
import { conclusionOf, type DiffEntry, type DiffView, sectionsOf, titleOf } from './diff-words.js';

const PATCH_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad' };

export function renderDiff(report: DiffReport, view: DiffView = {}): Line[] {
  const paths = [
    ['From', report.from.binary],
    ['To', report.to.binary],
  ];
  return [
    toned('bold', titleOf(report)),
    ...(view.verbose ? table(paths) : []),
    ...sectionsOf(report, view).flatMap(([title, entries]) => [
      '',
      toned(entries === report.broken ? 'bad' : 'bold', title),
      ...entries.flatMap(linesOf),
    ]),
    '',
    ...wrap(conclusionOf(report, view)),
  ];
}

const linesOf = ({ summary, detail, patch }: DiffEntry): Line[] => [
  ...wrap(summary, '  ', '    '),
  ...(detail ? wrap(detail, '      ').map((text) => toned('dim', text)) : []),
  ...(patch?.split('\n') ?? []).map((text) => toned(PATCH_TONES[text.charAt(0)] ?? 'dim', `      ${text}`)),
];
