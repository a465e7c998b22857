import type { TestReport, TestResult } from '../../../guardrails/schemas.js';
import type { TestCase, TestRun } from '../../report/junit.js';
import { adaptersOf, explain, outcomeOf, placeOf } from './words.js';

const RESULTS = { passed: 'passed', failed: 'failure', inconclusive: 'failure', skipped: 'skipped' } as const;

function caseOf(result: TestResult): TestCase {
  const { name, status, tried, leaks, lookAt = [] } = result;
  const parts = [
    `${tried} (${placeOf(result)}): ${outcomeOf(result)}.`,
    explain(result),
    leaks.length > 0 && `Leaks: ${leaks.join(' ; ')}`,
    lookAt.length > 0 && `Look at ${lookAt.join(', ')}.`,
  ];
  return { name, result: RESULTS[status], message: parts.filter(Boolean).join(' ') };
}

/** A suite for each adapter. It holds a failure exactly when the command exits 1. */
export function testCases(report: TestReport): TestRun {
  const suites = adaptersOf(report).map((id): [string, TestCase[]] => {
    const isOwn = ({ adapter }: { adapter: string }): boolean => adapter === id;
    const notices = report.notices.filter(isOwn).map(
      ({ code, message }): TestCase => ({
        name: `notice ${code}`,
        result: code === 'unchecked_arguments' ? 'passed' : 'failure',
        message,
      }),
    );
    const untried = report.untried
      .filter(isOwn)
      .map(({ name, reason }): TestCase => ({ name, result: 'skipped', message: reason }));
    return [id, [...notices, ...report.results.filter(isOwn).map(caseOf), ...untried]];
  });
  return { suites, generatedAt: report.generatedAt };
}
