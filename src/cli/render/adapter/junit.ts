import { failsBench } from '../../../bench/bench.js';
import type { BenchRow } from '../../../bench/schemas.js';
import { oneLine } from '../../../text/plain.js';
import { describeRehearsal, type Report } from './bench.js';

interface TestCase {
  name: string;
  result: 'passed' | 'failure' | 'skipped';
  message: string;
  seconds?: number;
}

/** XML 1.0 has no way to write a control character, U+FFFE or U+FFFF. `oneLine` drops the first kind. */
const escaped = (text: string): string =>
  oneLine(text, 2000)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('');

/** A suite for each adapter and a case for each row. It holds a failure exactly when the command exits 1. */
export function renderJunit(report: Report, requireInstalled: boolean): string[] {
  const suites = report.adapters.map((id): [string, TestCase[]] => [
    id,
    [
      ...(report.rehearsals ?? []).filter(({ adapter }) => adapter === id).map(rehearsalCase),
      ...report.results.filter(({ adapter }) => adapter === id).map((row) => rowCase(row, requireInstalled)),
    ],
  ]);
  const problems = report.pluginProblems.map(
    ({ plugin, message }): TestCase => ({ name: plugin, result: 'failure', message }),
  );
  // With a space, the name can be no adapter's id.
  if (problems.length > 0) suites.push(['plugin problems', problems]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'harn', ...totals(suites.flatMap(([, cases]) => cases)) })}>`,
    ...suites.flatMap(([name, cases]) => [
      `  <testsuite${attributes({ name, ...totals(cases), timestamp: report.generatedAt.slice(0, 19) })}>`,
      ...cases.flatMap((testCase) => element(name, testCase)),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ];
}

function rowCase(row: BenchRow, requireInstalled: boolean): TestCase {
  const { dimension, verdict, basis, note = '' } = row;
  // What nothing checked has not passed.
  const unfailed = basis === 'declared' ? 'skipped' : 'passed';
  const result = failsBench(row, requireInstalled) ? 'failure' : unfailed;
  return { name: dimension, result, message: `${verdict} (${basis}). ${note}` };
}

function rehearsalCase(summary: NonNullable<Report['rehearsals']>[number]): TestCase {
  const result = ({ failed: 'failure', skipped: 'skipped', recorded: 'passed', observed: 'passed' } as const)[
    summary.outcome
  ];
  return {
    name: 'rehearsal',
    result,
    message: describeRehearsal(summary),
    seconds: (summary.durationMs ?? 0) / 1000,
  };
}

function totals(cases: readonly TestCase[]): Record<string, number> {
  const count = (wanted: TestCase['result']): number =>
    cases.filter(({ result }) => result === wanted).length;
  const time = Number(cases.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3));
  return { tests: cases.length, failures: count('failure'), errors: 0, skipped: count('skipped'), time };
}

function element(classname: string, { name, result, message, seconds = 0 }: TestCase): string[] {
  // Some readers show a failure's attribute, and others its text.
  const body = {
    passed: `<system-out>${escaped(message)}</system-out>`,
    skipped: `<skipped${attributes({ message })}/>`,
    failure: `<failure${attributes({ message })}>${escaped(message)}</failure>`,
  }[result];
  return [
    `    <testcase${attributes({ classname, name, time: seconds })}>`,
    `      ${body}`,
    '    </testcase>',
  ];
}
