import { failsBench } from '../../../bench/bench.js';
import type { BenchRow } from '../../../bench/schemas.js';
import type { TestCase, TestRun } from '../../report/junit.js';
import { describeRehearsal, type Report } from './bench.js';

/** A suite for each adapter and a case for each row. It holds a failure exactly when the command exits 1. */
export function benchCases(report: Report, requireInstalled: boolean): TestRun {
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
  return { suites, generatedAt: report.generatedAt };
}

function rowCase(row: BenchRow, requireInstalled: boolean): TestCase {
  const { dimension, verdict, basis, note = '' } = row;
  // What nothing checked has not passed.
  const unfailed = basis === 'declared' ? 'skipped' : 'passed';
  const result = failsBench(row, requireInstalled) ? 'failure' : unfailed;
  return { name: dimension, result, message: `${verdict} (${basis}). ${note}` };
}

const RESULTS = { failed: 'failure', skipped: 'skipped', recorded: 'passed', observed: 'passed' } as const;

const rehearsalCase = (summary: NonNullable<Report['rehearsals']>[number]): TestCase => ({
  name: 'rehearsal',
  result: RESULTS[summary.outcome],
  message: describeRehearsal(summary),
  seconds: (summary.durationMs ?? 0) / 1000,
});
