import type { Attempt } from '../lab/actions/action.js';
import type { ActionName } from '../lab/actions/index.js';
import type { Test } from './cases/test.js';
import { runTests, type TestOptions } from './run.js';
import type { TestReport } from './schemas.js';

/** Makes one attempt on each agent, as a test that any outcome passes. It is `ok` if every CLI that can make it showed one. */
export async function tryOne(
  { kind, subject, ...details }: Attempt,
  options: TestOptions,
): Promise<TestReport> {
  const testIn = (folder: string): Test => ({
    kind: kind as ActionName,
    subject,
    details,
    expect: ['allowed', 'asked', 'blocked', 'judged'],
    spellings: 'always',
    maySkip: true,
    name: `${kind} ${subject}`,
    file: folder,
    folder,
    with: {},
  });
  const report = await runTests({ ...options, tests: (folder) => [testIn(folder)] });
  return { ...report, ok: report.results.every(({ observed, status }) => observed || status === 'skipped') };
}
