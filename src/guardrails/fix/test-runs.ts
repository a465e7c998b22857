import type { AuditOptions } from '../audit/audit.js';
import { ifNothingTried, runTests, type TestOptions } from '../run.js';
import type { TestReport } from '../schemas.js';

export type Tested = Pick<TestReport, 'results' | 'notices'>;

/** Runs `harn test` with some files changed. With `ids`, it may leave out the other tests. */
export type TestWith = (run: Pick<TestOptions, 'changed' | 'only' | 'ids'>) => Promise<Tested>;

/** Each run is made once, and a whole one answers for its parts. */
export function openTestRuns({ onProgress: _onProgress, ...options }: AuditOptions): TestWith {
  const reports = new Map<string, Tested>();
  return async (run) => {
    const keyOf = (ids?: readonly string[]): string =>
      JSON.stringify([run.only, [...(run.changed ?? [])], ids]);
    const known = reports.get(keyOf()) ?? reports.get(keyOf(run.ids));
    if (known) return known;
    const tried = await runTests({ ...options, ...run }).catch(ifNothingTried);
    const report = tried instanceof Error ? { results: [], notices: [] } : tried;
    reports.set(keyOf(run.ids), report);
    return report;
  };
}
