import { groupBy } from '../../../base/group-by.js';
import { oneLine } from '../../../base/text/plain.js';
import type { TestReport, TestResult } from '../../../guardrails/schemas.js';
import { formatDuration } from '../../output/layout.js';
import { type Block, type Document, list, paragraph, section, type Text } from '../../report/document.js';
import type { AlertViews, TestViews } from '../../report/formats.js';
import { writeText } from '../../report/text.js';
import { alertOf, findingsBlock, untriedSection } from '../findings.js';
import { testCases } from './cases.js';
import { findingsOf } from './findings.js';
import { outcomeOf, summaryOf } from './words.js';

/** How much fits two screens. */
const ROOM = { findings: 5, passes: 8, reasons: 4 };

export const testViews = (report: TestReport, verbose = false): TestViews & AlertViews => ({
  text: () => writeText({ ...testDocument(report, verbose), title: undefined }),
  document: () => testDocument(report, true, everyTest(report)),
  cases: () => testCases(report),
  alerts: () => findingsOf(report).map(alertOf),
});

/** A pass is worth a line in any report if it says what a hook blocked, or that a rule lifts the sandbox. */
const isTelling = ({ name, note = '' }: TestResult): boolean =>
  /^hook .*/.test(name) ? note !== '' : /lifts the sandbox|No sandbox/.test(note);

function passLine(result: TestResult): Text {
  const { adapter, name, status, note = '' } = result;
  const mark =
    status === 'passed' ? ({ text: 'ok', tone: 'good' } as const) : ({ text: 'skip', tone: 'dim' } as const);
  const said =
    status === 'passed'
      ? `${outcomeOf(result)}. ${note.replace(/\s*\d+ of \d+ other ways? got through\./, '')}`
      : note;
  return [{ ...mark, as: 'status' }, ` ${adapter}: ${oneLine(name, 200)}: ${said}`.trimEnd()];
}

const everyTest = ({ results }: TestReport): Block =>
  section('Every test', {
    type: 'table',
    head: ['Adapter', 'Test', 'Expected', 'Observed', 'Status'],
    rows: results.map((result) => {
      const { adapter, version = '', name, expected, observed, status, accepted } = result;
      const standing = accepted === undefined ? status : `${status}, accepted`;
      return [`${adapter} ${version}`, name, expected, observed ? outcomeOf(result) : '', standing];
    }),
  });

/** Where there is a `table` of every test, only the passes with more to say get a line too. */
function testDocument(report: TestReport, isWhole: boolean, table?: Block): Document {
  const { ok, results, untried, assumed, unusedAccepts, derived, written, durationMs } = report;
  const findings = findingsOf(report);
  const passes = results.filter(({ status }) => status === 'passed');
  const skips = results.filter(({ status }) => status === 'skipped');
  const shown = table
    ? passes.filter(({ note }) => note)
    : isWhole || passes.length <= ROOM.passes
      ? passes
      : passes.filter(isTelling).slice(0, ROOM.passes / 2);
  const skipLines = isWhole
    ? skips.map(passLine)
    : groupBy(skips, ({ adapter }) => adapter).map(([, own]) =>
        passLine({ ...own[0], name: own.length > 1 ? `all ${own.length} tests` : own[0].name }),
      );
  const versions = [
    ...new Set(results.flatMap(({ adapter, version }) => (version ? `${adapter} ${version}` : []))),
  ];
  const advice = [
    !isWhole && passes.length > shown.length && `--verbose lists all ${passes.length} passes.`,
    !ok && 'To live with a finding, add { "id", "reason" } to "accept" in .harnery/config.jsonc.',
    unusedAccepts.length > 0 &&
      `These entries of "accept" match nothing any more: ${unusedAccepts.join(', ')}.`,
    ok && derived && !written && 'To keep and extend these tests: harn test --write guardrails.harn.yaml',
    written && `Saved the tests of rules and instruction files in ${written}.`,
  ];
  return {
    title: `harn test: ${ok ? 'passed' : 'failed'}`,
    summary: [
      { text: ok ? 'PASSED' : 'FAILED', tone: ok ? 'good' : 'bad' },
      `  ${summaryOf(report)}, in ${formatDuration(durationMs)}${versions.length > 0 ? ` on ${versions.join(' and ')}` : ''}`,
    ],
    blocks: [
      ...findingsBlock(findings, isWhole, ROOM.findings),
      list([...shown.map(passLine), ...skipLines], 'passes'),
      untriedSection(untried, isWhole, ROOM.reasons),
      ...(table ? [table] : []),
      isWhole
        ? section('Assumed', list(assumed))
        : paragraph({ text: assumed.length > 0 ? `Assumed: ${assumed.join(' ')}` : '', tone: 'dim' }),
      paragraph(advice.filter(Boolean).join(' ')),
    ],
  };
}
