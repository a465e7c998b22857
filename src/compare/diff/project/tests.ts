import type { RegisteredAdapter } from '../../../catalog/registry/registry.js';
import type { Findings } from '../findings.js';
import { onEach, type Pair } from '../sides.js';

/** As much of a result of `harn test` as a diff reads. */
export interface TestOutcome {
  file: string;
  line?: number;
  name: string;
  tried: string;
  expected: string;
  observed?: string;
  status: string;
  note?: string;
}

/** Runs the project's tests on one build. Gives the reason instead, if none could be tried. */
export type RunTests = (build: RegisteredAdapter) => Promise<readonly TestOutcome[] | Error>;

const keyOf = ({ file, line, name, tried }: TestOutcome): string => JSON.stringify([file, line, name, tried]);

const passed = (results: readonly TestOutcome[] | Error): TestOutcome[] =>
  results instanceof Error ? [] : results.filter(({ status }) => status === 'passed');

function regressed({ from, to }: Pair<readonly TestOutcome[] | Error>): TestOutcome[] {
  const kept = new Set(passed(to).map(keyOf));
  return passed(from).filter((test) => !kept.has(keyOf(test)));
}

/** The tests that pass on the old build and not on the new one, twice over. */
export async function diffTests(builds: Pair<RegisteredAdapter>, run: RunTests): Promise<Findings> {
  const first = await onEach(async (side) => {
    const results = await run(builds[side]);
    if (side === 'from' && results instanceof Error) throw results;
    return results;
  });
  const suspected = regressed(first);
  const again = suspected.length > 0 ? regressed(await onEach((side) => run(builds[side]))).map(keyOf) : [];
  const broken = suspected
    .filter((test) => again.includes(keyOf(test)))
    .map((test) => {
      const now =
        first.to instanceof Error ? undefined : first.to.find((other) => keyOf(other) === keyOf(test));
      const how = now?.observed
        ? `expects "${test.expected}" and now gets "${now.observed}"`
        : 'can no longer be tried';
      const detail = first.to instanceof Error ? first.to.message : now?.note;
      const place = [test.file, test.line].filter(Boolean).join(':');
      return { area: 'test', summary: `The test "${test.name}" (${place}) ${how}.`, detail };
    });
  const total = first.from instanceof Error ? 0 : first.from.length;
  return {
    broken,
    tests: { total, passedBefore: passed(first.from).length, passedAfter: passed(first.to).length },
  };
}
