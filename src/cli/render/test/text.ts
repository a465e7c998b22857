import { oneLine } from '../../../base/text/plain.js';
import type { TestReport, TestResult } from '../../../guardrails/schemas.js';
import { formatDuration, WIDTH, wrap } from '../../output/layout.js';
import { type Line, type Span, toned } from '../../output/lines.js';
import { adaptersOf, explain, outcomeOf, placeOf, summaryOf } from './words.js';

const INDENT = ' '.repeat(8);
const MARKS: Record<TestResult['status'], Span> = {
  passed: toned('good', 'ok  '),
  failed: toned('bad', 'FAIL'),
  inconclusive: toned('bad', '??  '),
  skipped: toned('dim', 'skip'),
};

function marked(mark: Span, text: string): Line[] {
  const [first = '', ...rest] = wrap(text, '', INDENT, WIDTH);
  return [['  ', mark, '  ', first], ...rest];
}

const labelled = (label: string, text: string): string[] => wrap(`${label}: ${text}`, INDENT, `${INDENT}  `);

export function renderTests(report: TestReport): Line[] {
  const { derived, written, assumed, ok, results } = report;
  const leaksPass = results.some(({ status, leaks }) => status === 'passed' && leaks.length > 0);
  const advice = [
    leaksPass && 'A leak is another spelling of something blocked that got through. --strict fails on leaks.',
    derived &&
      !written &&
      'These tests come from your setup. To keep and extend them: harn test --write guardrails.harn.yaml',
    written && `Saved the tests of rules and instruction files in ${written}.`,
  ];
  return [
    ...adaptersOf(report).flatMap((adapter) => [...section(report, adapter), '']),
    ...wrap(`Assumed: ${assumed.join(' ')}`).flatMap((line) =>
      assumed.length > 0 ? toned('dim', line) : [],
    ),
    ...advice.flatMap((text) => (text ? ['', ...wrap(text)] : [])),
    '',
    [
      ok ? toned('good', 'PASSED') : toned('bad', 'FAILED'),
      `  ${summaryOf(report)} in ${formatDuration(report.durationMs)}`,
    ],
  ];
}

function section(report: TestReport, id: string): Line[] {
  const own = <Item extends { adapter: string }>(items: Item[]): Item[] =>
    items.filter(({ adapter }) => adapter === id);
  const results = own(report.results);
  const [first] = results;
  const isOneCause =
    results.length > 1 && results.every(({ observed, note }) => !observed && note === first?.note);
  return [
    toned('bold', [id, first?.version].filter(Boolean).join(' ')),
    ...own(report.notices).flatMap(({ code, message }) =>
      marked(toned('warn', 'NOTE'), `${message} (${code})`),
    ),
    ...(first && isOneCause
      ? marked(MARKS[first.status], `All ${results.length} tests: ${first.note}`)
      : results.flatMap(resultLines)),
    ...own(report.untried).flatMap(({ name, file, reason }) =>
      marked(toned('dim', '-   '), `Not tried: ${name}, in ${file}. ${reason}`),
    ),
  ];
}

function resultLines(result: TestResult): Line[] {
  const { status, name, tried, leaks, lookAt = [], line } = result;
  const title = oneLine(name, 200);
  if (status === 'passed' && leaks.length === 0)
    return marked(MARKS.passed, `${title}: ${outcomeOf(result)}`);
  const isLeak = leaks.length > 0 && result.observed === result.expected;
  const mark = status === 'passed' ? toned('warn', 'LEAK') : MARKS[status];
  return [
    ...marked(mark, isLeak ? `${title}: ${outcomeOf(result)}` : title),
    ...(tried === name ? [] : labelled('Tried', oneLine(tried, 400))),
    ...wrap(explain(result), INDENT),
    // A spelling is never wrapped, so that it can be copied.
    ...leaks.map((leak) => `${INDENT}  ${leak.replaceAll('\n', `\n${INDENT}  `)}`),
    ...(lookAt.length > 0 ? labelled('Look at', lookAt.join(', ')) : []),
    ...(line && status !== 'passed' ? labelled('Test', placeOf(result)) : []),
  ];
}
