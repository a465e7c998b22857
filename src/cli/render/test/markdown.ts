import type { TestReport, TestResult } from '../../../guardrails/schemas.js';
import { oneLine } from '../../../text/plain.js';
import { codeSpan, escaped, tableRow } from '../adapter/markdown.js';
import { explain, outcomeOf, placeOf, summaryOf } from './words.js';

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [];

function details(result: TestResult): string[] {
  const { adapter, name, tried, leaks, lookAt = [] } = result;
  const files = lookAt.length > 0 ? ` Look at ${lookAt.join(', ')}.` : '';
  return [
    `- ${escaped(`${adapter}: ${name} (${placeOf(result)}). ${tried === name ? '' : `Tried: ${tried}.`} ${explain(result)}${files}`)}`,
    ...leaks.map((leak) => `  - ${codeSpan(oneLine(leak, 2000))}`),
  ];
}

/** The report for a pull request or a job summary, in GitHub's Markdown. */
export function renderTestsMarkdown(report: TestReport): string[] {
  const { ok, results, notices, untried, assumed } = report;
  const item = (text: string): string => `- ${escaped(text)}`;
  const having = (...statuses: string[]): TestResult[] =>
    results.filter(({ status }) => statuses.includes(status));
  return [
    `## harn test: ${ok ? 'passed' : 'failed'}`,
    '',
    `${summaryOf(report)}.`,
    ...section('Failed or inconclusive', having('failed', 'inconclusive').flatMap(details)),
    ...section(
      'Notices',
      notices.map(({ adapter, code, message }) => item(`${adapter}: ${message} (${code})`)),
    ),
    ...section(
      'Leaks',
      having('passed')
        .filter(({ leaks }) => leaks.length > 0)
        .flatMap(details),
    ),
    ...section('Not tried', [
      ...having('skipped').flatMap(details),
      ...untried.map(({ adapter, name, file, reason }) => item(`${adapter}: ${name} (${file}). ${reason}`)),
    ]),
    ...section('Every test', [
      tableRow(['Adapter', 'Test', 'Expected', 'Observed', 'Status']),
      '| --- | --- | --- | --- | --- |',
      ...results.map((result) => {
        const { adapter, version = '', name, expected, observed, status } = result;
        return tableRow([`${adapter} ${version}`, name, expected, observed ? outcomeOf(result) : '', status]);
      }),
    ]),
    ...section('Assumed', assumed.map(item)),
  ];
}
