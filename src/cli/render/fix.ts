import { groupBy } from '../../base/group-by.js';
import { counted } from '../../base/text/counted.js';
import { oneLine } from '../../base/text/plain.js';
import { OWN_RULES } from '../../guardrails/audit/aims.js';
import { isWorse } from '../../guardrails/audit/outcome.js';
import type { FixChange, FixReport, Remaining } from '../../guardrails/fix/schemas.js';
import { formatDuration } from '../output/layout.js';
import { type Block, type Document, type Item, list, paragraph, section } from '../report/document.js';
import type { Views } from '../report/formats.js';
import { writeText } from '../report/text.js';
import { auditTable } from './audit/document.js';
import { untriedSection } from './findings.js';

/** More agents than this leave no room for two outcomes in a cell. */
const SIDE_BY_SIDE = 2;
const ROOM = { tests: 5, reasons: 2 };

export const fixViews = (report: FixReport, verbose = false): Views => ({
  text: () => writeText({ ...fixDocument(report, verbose), title: undefined }),
  document: (isPage) => fixDocument(report, verbose || isPage),
});

function beforeAndAfter({ before, after, patch }: FixReport): Block[] {
  const [then, now] = [auditTable(before), auditTable(after)];
  if (!patch || then.type !== 'matrix' || now.type !== 'matrix') return [now];
  if (now.columns.length > SIDE_BY_SIDE) return [section('Before', then), section('After', now)];
  const rows = now.rows.map(({ name, cells }) => ({
    name,
    cells: cells.map((cell, at) => {
      const was = then.rows.find((row) => row.name === name)?.cells[at]?.mark;
      const mark = was && was !== cell.mark ? `${was} → ${cell.mark}` : cell.mark;
      return { ...cell, mark, words: mark };
    }),
  }));
  return [{ ...now, rows }];
}

function purposeOf({ closes, mends, keeps }: FixChange): string {
  const harms =
    closes.length > 3 ? `${closes.slice(0, 2).join(', ')} and ${closes.length - 2} more` : closes.join(', ');
  return [harms && `closes ${harms}`, mends && 'mends a failing test', keeps && `keeps "${keeps}" unasked`]
    .filter(Boolean)
    .join('; ');
}

/** Changes of one file and one purpose share an entry. */
function changeItems(changes: readonly FixChange[]): Item[] {
  const titleOf = (change: FixChange): string => `${change.file}: ${purposeOf(change)}`;
  return groupBy(changes, titleOf).map(([title, own]) => ({
    text: title,
    blocks: [list(own.map(({ text }) => oneLine(text, 200)))],
  }));
}

const remainingItem = ({ id, adapter, name, cause, reason, remedy }: Remaining): Item => ({
  text: [
    { text: `${adapter}: ${oneLine(name, 120)}`, tone: 'bold' },
    cause ? `  ${cause.file}:${cause.line}` : '',
  ],
  blocks: [paragraph(oneLine(reason, 600)), paragraph([remedy, { text: ` [${id}]`, tone: 'dim' }])],
});

function fixDocument(report: FixReport, isWhole: boolean): Document {
  const { ok, patch, written, changes, before, after, remaining, costs, requires, untried, assumed } = report;
  const closed = before.filter(
    ({ id, outcome }) =>
      isWorse(outcome, 'asked') && after.some((now) => now.id === id && !isWorse(now.outcome, 'asked')),
  );
  const [harms, tests] = [remaining.filter(({ harm }) => harm), remaining.filter(({ harm }) => !harm)];
  const shown = tests.slice(0, isWhole ? undefined : ROOM.tests);
  const files = counted(new Set(changes.map(({ file }) => file)).size, 'file');
  const notes = (entries: FixReport['costs']): Block =>
    list(entries.map(({ adapter, text }) => `${adapter}: ${text}`));
  const advice = [
    tests.length > shown.length && `--verbose shows ${counted(tests.length - shown.length, 'more failure')}.`,
    written
      ? `harn changed ${files}.`
      : patch && `Nothing was changed. To apply the patch to ${files}, add --write.`,
    !patch && 'There is nothing that harn could change.',
  ];
  const counts = [
    `${counted(closed.length, 'harm')} closed`,
    changes.some(({ mends }) => mends) &&
      `${counted(changes.filter(({ mends }) => mends).length, 'test')} mended`,
    changes.some(({ closes }) => closes.includes(OWN_RULES.id)) && 'denials carried over',
    `${remaining.length} left`,
  ];
  return {
    title: `harn fix: ${ok ? 'nothing is left open' : 'something is left open'}`,
    summary: [
      { text: ok ? 'CLOSED' : 'OPEN', tone: ok ? 'good' : 'bad' },
      `  ${counts.filter(Boolean).join(', ')}, in ${formatDuration(report.durationMs)}`,
    ],
    blocks: [
      ...(patch
        ? [{ type: 'code' as const, language: 'diff' as const, text: patch.replace(/\n$/, '') }]
        : []),
      section('Changes', { type: 'list', items: changeItems(changes) }),
      ...beforeAndAfter(report),
      section('What will now ask or fail', notes(costs)),
      section('What a teammate needs', notes(requires)),
      section('Left open', { type: 'list', items: harms.map(remainingItem) }),
      section('Where harn test will fail', { type: 'list', items: shown.map(remainingItem) }),
      untriedSection(untried, isWhole, ROOM.reasons),
      paragraph({ text: assumed.length > 0 ? `Assumed: ${assumed.join(' ')}` : '', tone: 'dim' }),
      paragraph(advice.filter(Boolean).join(' ')),
    ],
  };
}
