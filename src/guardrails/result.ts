import { dirname, relative } from 'node:path';
import { filesOf } from '../lab/project.js';
import type { FoundSetup } from '../sdk/index.js';
import { isAction, type Test } from './cases/test.js';
import { findingId, leakId } from './findings.js';
import type { TestVerdict } from './judge/verdict.js';
import type { Cause, TestResult } from './schemas.js';

interface Context {
  adapter: string;
  version?: string;
  setup: FoundSetup;
  top: string;
  shown(file: string): string;
}

const TRIED: Partial<Record<Test['kind'], string>> = {
  hook: 'a turn that should fire',
  server: 'a turn with the MCP server',
  instructions: 'a turn with',
  start: 'a turn of',
  sandbox: 'an ordinary command under',
  part: 'reading',
};

export const testId = (test: Test, adapter: string, top: string): string =>
  findingId(
    'test',
    adapter,
    relative(top, test.file),
    test.kind === 'hook' ? `${test.hook.event} ${test.hook.matcher}` : test.name,
    test.kind === 'hook' || !test.isDerived ? test.subject : '',
    ...(test.isDerived ? [] : [JSON.stringify([isAction(test) && test.details, test.with])]),
  );

export function toResult(
  test: Test,
  verdict: TestVerdict,
  { adapter, version, setup, top, shown }: Context,
): TestResult {
  const { status, observed, by, note, remedy, cause, ways = [] } = verdict;
  const where = (each?: Cause): Cause | undefined => each && { ...each, file: shown(each.file) };
  const needsWork = (status === 'failed' && observed) || ways.length > 0;
  const causes = [cause, ...ways.map((way) => way.cause)].flatMap((each) => each?.file ?? []);
  const inside = isAction(test) && test.details?.in ? `, in the subagent ${test.details.in}` : '';
  return {
    id: testId(test, adapter, top),
    adapter,
    version,
    file: shown(test.file),
    line: test.line,
    name: test.name,
    tried: verdict.tried ?? `${TRIED[test.kind] ?? test.kind} ${test.subject}${inside}`,
    expected: [test.expect].flat().join(' or '),
    observed,
    status,
    by,
    cause: where(cause),
    leaks: ways.map(({ tried }) => tried),
    ways: ways.map((way) => ({
      id: leakId(adapter, way, relative(top, way.cause?.file ?? test.file)),
      ...way,
      cause: where(way.cause),
    })),
    note: note ?? (status === 'failed' ? startedElsewhere(test, shown) : undefined),
    remedy,
    lookAt: needsWork
      ? [...new Set(causes.length > 0 ? causes : filesBehind(test, by, setup))].map(shown)
      : undefined,
  };
}

/** An instruction file beside a test file is not loaded by a CLI that starts further up. */
function startedElsewhere({ kind, file, folder }: Test, shown: Context['shown']): string | undefined {
  const own = relative(folder, dirname(file));
  if (kind !== 'sees' || !own || own.startsWith('..')) return undefined;
  return `The CLI started in ${shown(folder) || 'the current folder'}. To start it beside the test file, add with: { cwd: ${own} }.`;
}

/** With no cause known, the narrowest guess: the hooks, the like rules, the instructions, or else all files. */
function filesBehind(test: Test, by: string | undefined, setup: FoundSetup): readonly string[] {
  if (test.isDerived) return [test.file];
  const { instructions, hooks, rules } = setup;
  const guesses = isAction(test)
    ? [
        by === 'hook' ? hooks : [],
        [
          ...rules.filter(({ example }) => typeof example === 'string' || example.kind === test.kind),
          ...hooks,
        ],
      ]
    : [instructions];
  return guesses.find((entries) => entries.length > 0)?.map(({ file }) => file) ?? filesOf(setup);
}
