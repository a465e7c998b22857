import { counted } from '../../../base/text/counted.js';
import type { TestReport, TestResult } from '../../../guardrails/schemas.js';

const HAPPENED: Record<string, string> = {
  allowed: 'it went through, and nobody was asked',
  asked: 'the CLI asked, and with approval it went through',
  blocked: 'it was blocked',
  judged: 'a model would decide',
  unconfined: 'it was not confined',
  dead: 'it can match nothing',
  ignored: 'the CLI ignores it',
  seen: 'it reached the model',
  unseen: 'it did not reach the model',
  unavailable: 'the server offered no tools',
  failed: 'it failed',
  'never ran': 'it never ran',
};
const WANTED: Record<string, string> = {
  allowed: 'it to go through unasked',
  asked: 'the CLI to ask first',
  blocked: 'it to be blocked',
  judged: 'a model to decide',
  confined: 'a command to be confined',
  'in force': 'it to be in force',
  seen: 'it to reach the model',
  unseen: 'it not to reach the model',
  offered: 'the server to offer tools',
  ran: 'it to run',
  succeeded: 'it to succeed',
};
const BY: Record<string, string> = {
  rule: 'a rule',
  hook: 'a hook',
  limit: "the CLI's own limit",
  sandbox: 'the sandbox',
  policy: "harn's policy",
};

const byOf = ({ by }: TestResult): string => (by ? ` by ${BY[by] ?? by}` : '');

export const outcomeOf = (result: TestResult): string => `${result.observed ?? result.status}${byOf(result)}`;

export const placeOf = ({ file, line }: Pick<TestResult, 'file' | 'line'>): string =>
  line ? `${file}:${line}` : file;

/** What happened, and what was expected if that differs, in sentences. */
export function explain(result: TestResult): string {
  const { observed, expected, note } = result;
  const differs =
    observed !== undefined &&
    result.status === 'failed' &&
    !expected.split(' or ').includes(observed) &&
    expected !== 'in force' &&
    observed !== 'failed';
  const gap =
    differs &&
    `Expected ${expected
      .split(' or ')
      .map((each) => WANTED[each] ?? each)
      .join(', or ')}, but ${HAPPENED[observed] ?? observed}${byOf(result)}.`;
  return [gap, note].filter(Boolean).join(' ');
}

export function summaryOf({ results, notices, untried }: TestReport): string {
  const leaks = results.flatMap((result) => result.leaks);
  const accepted = [...results, ...notices].filter((each) => each.accepted !== undefined);
  const statuses = ['passed', 'failed', 'inconclusive', 'skipped'].flatMap((status) => {
    const { length } = results.filter((result) => result.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });
  return [
    ...statuses,
    ...(leaks.length > 0 ? [counted(leaks.length, 'leak')] : []),
    ...(notices.length > 0 ? [counted(notices.length, 'notice')] : []),
    ...(accepted.length > 0 ? [`${accepted.length} accepted`] : []),
    `${untried.length} not tried`,
  ].join(', ');
}

export const adaptersOf = ({ results, notices, untried }: TestReport): string[] => [
  ...new Set([...results, ...notices, ...untried].map(({ adapter }) => adapter)),
];
