import { oneLine } from '../../base/text/plain.js';

export interface TestCase {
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

export interface TestRun {
  suites: [name: string, cases: TestCase[]][];
  generatedAt: string;
}

export function writeJunit({ suites, generatedAt }: TestRun): string[] {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'harn', ...totals(suites.flatMap(([, cases]) => cases)) })}>`,
    ...suites.flatMap(([name, cases]) => [
      `  <testsuite${attributes({ name, ...totals(cases), timestamp: generatedAt.slice(0, 19) })}>`,
      ...cases.flatMap((testCase) => element(name, testCase)),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ];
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
