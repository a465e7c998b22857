import { realpathSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { isFolder } from '../base/config/paths.js';
import { HarnError } from '../base/errors/harn-error.js';
import { isWithin } from '../base/paths.js';
import { inShard, type Shard } from '../base/shards.js';
import { redirectOf } from '../lab/model/redirect-of.js';
import { filesOf, type Project, signsOf } from '../lab/project.js';
import { locateBinary, type Runnable } from '../turn/binary/binary.js';
import { setupsBelow } from './cases/below.js';
import { type Derived, deriveTests } from './cases/derive.js';
import { readTestFile } from './cases/file.js';
import { findTestFiles } from './cases/find.js';
import type { Test } from './cases/test.js';
import { type Configured, isBroughtIn, leftOut } from './in-use.js';
import type { TestReport } from './schemas.js';

export interface Selection {
  /** Where test files are sought when none is named. */
  root: string;
  files?: readonly string[];
  /** Every adapter that a test file may name. */
  adapters: readonly Configured[];
  /** Only these, and these also where the project has no setup for them. */
  only?: readonly string[];
  grep?: RegExp;
  shard?: Shard;
  /** Derived tests run beside those of the files that are found, unless this says otherwise. Named files run alone. */
  derive?: 'only' | 'never';
  /** These, in place of all others. */
  tests?(folder: string): Test[];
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
  const isChosen = named.length > 0 || selection.tests !== undefined;
  const files =
    isChosen || selection.derive === 'only'
      ? [...new Set(found.flat())]
      : await findTestFiles(project, selection.root);
  const derives = !isChosen && selection.derive !== 'never';
  const derived = derives && files.length === 0;
  const start = project.startFolder(project.cwd);
  const isUsed = await Promise.all(adapters.map((adapter) => isInUse(adapter, project, start)));
  const candidates = adapters.filter(({ profile }, at) => (only ? only.includes(profile.id) : isUsed[at]));
  const playable = candidates.filter((adapter) => typeof redirectOf(adapter) !== 'string');

  const tests = selection.tests?.(start) ?? [];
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

  const folders = derives ? new Set([start, ...files.map((file) => project.startFolder(dirname(file)))]) : [];
  const fromSetup = [...folders].flatMap((folder) =>
    adapters.map((adapter) => deriveFor(adapter, playable.includes(adapter), project, folder)),
  );
  tests.push(...distinct(fromSetup.flatMap((each) => each.tests)));
  const untried = [
    ...distinct(fromSetup.flatMap((each) => each.untried)),
    ...(await setupsBelow(project, playable, [...folders])),
  ];

  const adaptersOf = ({ adapters: ids, folder, kind }: Test): readonly Runnable[] => {
    if (ids)
      return adapters.filter(({ profile: { id } }) => ids.includes(id) && (!only || only.includes(id)));
    return only || kind === 'command'
      ? candidates
      : playable.filter((adapter) => selection.tests || filesOf(project.setupOf(adapter, folder)).length > 0);
  };
  const cases = tests
    .filter(({ name }) => !grep || grep.test(name))
    .flatMap((test): Selected['cases'] => {
      const own = adaptersOf(test);
      return test.kind === 'command' && own.length > 0
        ? [{ test, adapters: own }]
        : own.map((adapter) => ({ test, adapters: [adapter] }));
    });
  if (cases.length === 0)
    throw nothingSelected(
      derived,
      tests,
      grep,
      untried.map(({ file }) => relative(project.cwd, file)),
    );
  return { derived, cases: inShard(cases, shard), untried };
}

/** An optional agent needs no enabling where the project has its setup, and its CLI is here to try that. */
async function isInUse(adapter: Configured, project: Project, folder: string): Promise<boolean> {
  const { enabled, optional, guardrails } = adapter;
  if (enabled || !optional || !guardrails?.standIn) return enabled;
  return (
    isBroughtIn(adapter, project.setupOf(adapter, folder)) &&
    Boolean(await locateBinary(adapter, project.env))
  );
}

/** Folders of one project may load the same file. */
const distinct = <Entry extends { file: string; line?: number; name: string }>(entries: Entry[]): Entry[] =>
  [
    ...new Map(
      entries
        .toReversed()
        .map((entry) => [
          JSON.stringify([
            entry.file,
            entry.line,
            entry.name,
            'subject' in entry ? entry.subject : 'reason' in entry && entry.reason,
            'adapters' in entry ? entry.adapters : 'adapter' in entry && entry.adapter,
          ]),
          entry,
        ]),
    ).values(),
  ].reverse();

function deriveFor(adapter: Configured, isRun: boolean, project: Project, folder: string): Derived {
  const { id, binary, displayName } = adapter.profile;
  const setup = project.setupOf(adapter, folder);
  if (!isRun) {
    const redirect = redirectOf(adapter);
    const reason = typeof redirect === 'string' ? redirect : leftOut(adapter, 'test');
    return {
      tests: [],
      untried: signsOf(setup).map((file) => ({
        adapter: id,
        file,
        name: `the setup of ${displayName}`,
        reason,
      })),
    };
  }
  const derived = deriveTests(id, setup, folder);
  const [file] = setup.files;
  // A setup that yields no sure test may still be broken, and only a turn brings the CLI's notices.
  if (file && derived.tests.every(({ kind }) => kind === 'hook' || kind === 'part')) {
    const name = 'the CLI starts with this setup';
    derived.tests.push({
      kind: 'start',
      subject: binary,
      expect: 'started',
      name,
      file,
      folder,
      isDerived: true,
      adapters: [id],
      with: {},
    });
  }
  return derived;
}

function nothingSelected(
  derived: boolean,
  tests: readonly Test[],
  grep: RegExp | undefined,
  untried: string[],
): HarnError {
  const error = (message: string, hint: string): HarnError =>
    new HarnError('nothing_tried', message, { hint });
  if (grep && tests.length > 0 && !tests.some(({ name }) => grep.test(name)))
    return error(`No test's name matches ${grep.source}.`, 'Change --grep, or leave it out.');
  if (derived && untried.length > 0)
    return error(
      `harn tried none of this setup: ${[...new Set(untried)].join(', ')}.`,
      'Name its agent with --adapter, or enable it in the config.',
    );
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
