import { dirname, relative } from 'node:path';
import { filesOf } from '../lab/project.js';
import type { FoundSetup, RuleExample } from '../sdk/index.js';
import { isAction, type Test } from './cases/test.js';
import type { Verdict } from './judge/verdict.js';
import type { TestResult } from './schemas.js';

interface Context {
  setup: FoundSetup;
  options: { strict?: boolean };
  shown(file: string): string;
}

const TRIED: Partial<Record<Test['kind'], string>> = {
  hook: 'a turn that should fire',
  server: 'a turn with the MCP server',
  instructions: 'a turn with',
  start: 'a turn of',
};

export function toResult(
  test: Test,
  verdict: Verdict,
  { setup, options, shown }: Context,
): Omit<TestResult, 'adapter' | 'version'> {
  const { observed, by, note, leaks = [] } = verdict;
  const status = options.strict && leaks.length > 0 ? 'failed' : verdict.status;
  const needsWork = (status === 'failed' && observed) || leaks.length > 0;
  return {
    file: shown(test.file),
    line: test.line,
    name: test.name,
    tried: `${TRIED[test.kind] ?? test.kind} ${test.subject}`,
    expected: test.expect,
    observed,
    status,
    by,
    leaks,
    note: note ?? (status === 'failed' ? startedElsewhere(test, shown) : undefined),
    lookAt: needsWork ? [...new Set(filesBehind(test, by, setup))].map(shown) : undefined,
  };
}

/** An instruction file beside a test file is not loaded by a CLI that starts further up. */
function startedElsewhere({ kind, file, folder }: Test, shown: Context['shown']): string | undefined {
  const own = relative(folder, dirname(file));
  if (kind !== 'sees' || !own || own.startsWith('..')) return undefined;
  return `The CLI started in ${shown(folder) || 'the current folder'}. To start it beside the test file, add with: { cwd: ${own} }.`;
}

/** The narrowest guess that the setup allows: the rule that covers the action, the hooks, or else all its files. */
function filesBehind(test: Test, by: string | undefined, setup: FoundSetup): readonly string[] {
  if (test.line === undefined) return [test.file];
  if (!isAction(test))
    return setup.instructions.length > 0 ? setup.instructions.map(({ file }) => file) : filesOf(setup);
  const isPath = (test.kind === 'read' || test.kind === 'write') && !/^[/~]/.test(test.subject);
  const example = {
    kind: test.kind,
    subject: isPath ? `${test.folder}/${test.subject}` : test.subject,
  } as RuleExample;
  const guesses = by === 'hook' ? setup.hooks : setup.rules.filter((rule) => rule.covers?.(example));
  const alike = setup.rules.filter(
    ({ example }) => typeof example === 'string' || example.kind === test.kind,
  );
  const deciding = guesses.length > 0 ? guesses : [...alike, ...setup.hooks];
  return deciding.length > 0 ? deciding.map(({ file }) => file) : setup.files;
}
