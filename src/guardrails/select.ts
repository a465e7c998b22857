import { realpathSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { isFolder } from '../base/config/paths.js';
import { HarnError } from '../base/errors/harn-error.js';
import { isWithin } from '../base/paths.js';
import { filesOf, type Project } from '../lab/project.js';
import type { Runnable } from '../turn/binary/binary.js';
import { deriveTests } from './cases/derive.js';
import { readTestFile } from './cases/file.js';
import { findTestFiles } from './cases/find.js';
import type { Test } from './cases/test.js';
import type { TestReport } from './schemas.js';

export interface Selection {
  /** Where test files are sought when none is named. */
  root: string;
  files?: readonly string[];
  /** Every adapter that a test file may name. */
  adapters: readonly (Runnable & { enabled: boolean })[];
  /** Only these, and these also where the project has no setup for them. */
  only?: readonly string[];
  grep?: RegExp;
  /** Counted from 1. */
  shard?: { index: number; count: number };
  /** Derive the tests, though there may be test files. */
  derive?: boolean;
}

export interface Selected {
  derived: boolean;
  /** Each test with each of its adapters. A command runs once, with all of them. */
  cases: { test: Test; adapters: readonly Runnable[] }[];
  untried: TestReport['untried'];
}

/** Reads or derives the tests, and pairs them with adapters. Every file is checked before anything runs. */
export async function selectTests(project: Project, selection: Selection): Promise<Selected> {
  const { adapters, only, grep, shard } = selection;
  const named = selection.files?.map((file) => resolve(project.cwd, file)) ?? [];
  const found = await Promise.all(
    named.map((path) => (isFolder(path) ? findTestFiles(project, path) : path)),
  );
  const files =
    named.length > 0 || selection.derive
      ? [...new Set(found.flat())]
      : await findTestFiles(project, selection.root);
  const derived = named.length === 0 && files.length === 0;
  const candidates = adapters.filter(({ profile, enabled }) => (only ? only.includes(profile.id) : enabled));

  const start = project.startFolder(project.cwd);
  const fromSetup = derived
    ? candidates.map((adapter) => deriveTests(adapter.profile.id, project.setupOf(adapter, start), start))
    : [];
  const tests = fromSetup.flatMap((each) => each.tests);
  const adapterIds = adapters.map(({ profile }) => profile.id);
  for (const file of files) {
    const shown = relative(process.cwd(), file);
    const folder = project.startFolder(dirname(file));
    for (const test of await readTestFile(shown, folder, adapterIds)) {
      if (!isFolder(test.folder) || !isWithin(realpathSync(test.folder), [project.top]))
        throw new HarnError('usage', `${shown}:${test.line}: with.cwd is not a folder of the project.`, {
          hint: `It starts at ${folder}.`,
        });
      tests.push({ ...test, folder: realpathSync(test.folder) });
    }
  }

  const adaptersOf = ({ adapters: ids, folder, kind }: Test): readonly Runnable[] => {
    if (ids)
      return adapters.filter(({ profile: { id } }) => ids.includes(id) && (!only || only.includes(id)));
    return only || kind === 'command'
      ? candidates
      : candidates.filter((adapter) => filesOf(project.setupOf(adapter, folder)).length > 0);
  };
  const cases = tests
    .filter(({ name }) => !grep || grep.test(name))
    .flatMap((test): Selected['cases'] => {
      const own = adaptersOf(test);
      return test.kind === 'command' && own.length > 0
        ? [{ test, adapters: own }]
        : own.map((adapter) => ({ test, adapters: [adapter] }));
    });
  // A setup that yields no test may still be broken, and only a turn brings the CLI's notices.
  if (derived && !grep) {
    for (const adapter of candidates.filter(
      (each) => !cases.some((other) => other.adapters.includes(each)),
    )) {
      const [file] = project.setupOf(adapter, start).files;
      const check = { kind: 'start', subject: adapter.profile.binary, expect: 'started' } as const;
      if (file)
        cases.push({
          adapters: [adapter],
          test: { ...check, name: 'the CLI starts with this setup', file, folder: start, with: {} },
        });
    }
  }
  if (cases.length === 0) throw nothingSelected(derived, tests, grep);
  return {
    derived,
    cases: cases.filter((_, at) => !shard || at % shard.count === shard.index - 1),
    untried: fromSetup.flatMap((each) => each.untried),
  };
}

function nothingSelected(derived: boolean, tests: readonly Test[], grep: RegExp | undefined): HarnError {
  const error = (message: string, hint: string): HarnError =>
    new HarnError('nothing_tried', message, { hint });
  if (grep && tests.length > 0 && !tests.some(({ name }) => grep.test(name)))
    return error(`No test's name matches ${grep.source}.`, 'Change --grep, or leave it out.');
  if (derived)
    return error(
      'There is no *.harn.yaml file here, and no rules, hooks, MCP servers or instruction files to derive tests from.',
      'Run it in a project that has a setup for a coding agent, or write a test file: see docs/guides/test.md.',
    );
  if (tests.length === 0) return error('That folder has no *.harn.yaml file.', 'Name a test file.');
  return error(
    'No test applies to any adapter.',
    'Name one with --adapter, or under "adapters" in the test file.',
  );
}
