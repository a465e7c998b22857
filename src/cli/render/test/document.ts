import type { TestReport, TestResult } from '../../../guardrails/schemas.js';
import { type Block, type Document, type Item, list, section } from '../../report/document.js';
import type { TestViews } from '../../report/formats.js';
import { testCases } from './cases.js';
import { renderTests } from './text.js';
import { explain, outcomeOf, placeOf, summaryOf } from './words.js';

export const testViews = (report: TestReport): TestViews => ({
  text: () => renderTests(report),
  document: () => testDocument(report),
  cases: () => testCases(report),
});

function details(result: TestResult): Item {
  const { adapter, name, tried, leaks, lookAt = [] } = result;
  const files = lookAt.length > 0 ? ` Look at ${lookAt.join(', ')}.` : '';
  return {
    text: `${adapter}: ${name} (${placeOf(result)}). ${tried === name ? '' : `Tried: ${tried}.`} ${explain(result)}${files}`,
    blocks: [list(leaks.map((text) => ({ text, as: 'code' })))],
  };
}

function testDocument(report: TestReport): Document {
  const { ok, results, notices, untried, assumed } = report;
  const having = (...statuses: string[]): TestResult[] =>
    results.filter(({ status }) => statuses.includes(status));
  const listed = (title: string, items: Item[]): Block => section(title, { type: 'list', items });
  const rows = results.map((result) => {
    const { adapter, version = '', name, expected, observed, status } = result;
    return [`${adapter} ${version}`, name, expected, observed ? outcomeOf(result) : '', status];
  });
  const leaking = having('passed').filter(({ leaks }) => leaks.length > 0);
  return {
    title: `harn test: ${ok ? 'passed' : 'failed'}`,
    summary: `${summaryOf(report)}.`,
    blocks: [
      listed('Failed or inconclusive', having('failed', 'inconclusive').map(details)),
      section(
        'Notices',
        list(notices.map(({ adapter, code, message }) => `${adapter}: ${message} (${code})`)),
      ),
      listed('Leaks', leaking.map(details)),
      listed('Not tried', [
        ...having('skipped').map(details),
        ...untried.map(({ adapter, name, file, reason }) => ({
          text: `${adapter}: ${name} (${file}). ${reason}`,
        })),
      ]),
      section('Every test', {
        type: 'table',
        head: ['Adapter', 'Test', 'Expected', 'Observed', 'Status'],
        rows,
      }),
      section('Assumed', list(assumed)),
    ],
  };
}
