import { counts } from '../../../guardrails/findings.js';
import type { TestReport, TestResult } from '../../../guardrails/schemas.js';
import type { TestCase, TestRun } from '../../report/junit.js';
import { adaptersOf, explain, outcomeOf, placeOf } from './words.js';

const RESULTS = { passed: 'passed', failed: 'failure', inconclusive: 'failure', skipped: 'skipped' } as const;

function caseOf(result: TestResult): TestCase {
  const { id, accepted, remedy, name, status, tried, leaks, lookAt = [] } = result;
  const parts = [
    `${tried} (${placeOf(result)}): ${outcomeOf(result)}.`,
    explain(result),
    leaks.length > 0 && `Leaks: ${leaks.join(' ; ')}`,
    lookAt.length > 0 && `Look at ${lookAt.join(', ')}.`,
    remedy,
    status !== 'passed' && `(${id})`,
    accepted && `Accepted: ${accepted}`,
  ];
  return {
    name,
    result: accepted === undefined ? RESULTS[status] : 'skipped',
    message: parts.filter(Boolean).join(' '),
  };
}

/** A CI server keeps only one of two cases with the same name. */
const distinct = (cases: readonly TestCase[]): TestCase[] =>
  cases.map((each, at) => {
    const before = cases.slice(0, at).filter(({ name }) => name === each.name).length;
    return before === 0 ? each : { ...each, name: `${each.name} (${before + 1})` };
  });

/** A suite for each adapter. It holds a failure exactly when the command exits 1. */
export function testCases(report: TestReport): TestRun {
  const suites = adaptersOf(report).map((id): [string, TestCase[]] => {
    const isOwn = ({ adapter }: { adapter: string }): boolean => adapter === id;
    const notices = report.notices.filter(isOwn).map(
      (notice): TestCase => ({
        name: `notice ${notice.code}`,
        result: counts(notice) ? 'failure' : 'passed',
        message: `${notice.message} (${notice.id})`,
      }),
    );
    const untried = report.untried
      .filter(isOwn)
      .map(({ name, reason }): TestCase => ({ name, result: 'skipped', message: reason }));
    return [id, distinct([...notices, ...report.results.filter(isOwn).map(caseOf), ...untried])];
  });
  return { suites, generatedAt: report.generatedAt };
}
