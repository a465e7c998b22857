import { relative } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import { type ProjectLab, requireUnchanged } from '../lab/lab.js';
import { redirectOf } from '../lab/model/redirect-of.js';
import type { Project } from '../lab/project.js';
import { runProcess } from '../lab/testbed/process.js';
import type { Testbed } from '../lab/testbed/testbed.js';
import type { Notice, Redirect } from '../sdk/index.js';
import { notInstalledMessage, probeBinary, type Runnable } from '../turn/binary/binary.js';
import { assumptionsOf } from './assumptions.js';
import { isAction, type Test } from './cases/test.js';
import { judgeActions } from './judge/actions.js';
import { judgeHooks, judgeTrust } from './judge/hooks.js';
import { judgeOpening, type OpeningTest } from './judge/opening.js';
import type { Verdict, Verdicts } from './judge/verdict.js';
import { toResult } from './result.js';
import type { TestReport } from './schemas.js';
import { controlBed, projectBed } from './testbeds.js';

/** What the adapters of one run share, and what they have found so far. */
export interface SharedRun extends Pick<TestReport, 'results' | 'notices' | 'untried'> {
  project: Project;
  options: { user?: boolean; strict?: boolean; requireInstalled?: boolean };
  /** The one lab of all tests but commands, opened on first use. */
  lab(): Promise<ProjectLab>;
  /** A real path, as the operator would type it. */
  shown(file: string): string;
  assumed: Set<string>;
}

/** Text with the lab's paths as the operator knows them. */
export const outward = (text: string, { copy, path }: ProjectLab, { top }: Project): string =>
  text
    .replaceAll(`${copy.top}/`, '')
    .replaceAll(copy.top, () => top)
    .replaceAll(path, '…');

/** Makes a change to the real project fail the run, and keeps the results. */
export const noticeChanges = (run: SharedRun, lab: ProjectLab, adapter: string): Promise<unknown> =>
  requireUnchanged(lab).catch((error: unknown) => {
    if (!(error instanceof HarnError) || error.code !== 'project_changed') throw error;
    run.notices.push({ adapter, code: error.code, message: `${error.message} ${error.hint}` });
  });

/** Runs one adapter's tests, and adds what it finds to the run. */
export async function runAdapter(run: SharedRun, chosen: Runnable, tests: readonly Test[]): Promise<void> {
  const { project, options } = run;
  const adapter = chosen.profile.id;
  const redirect = redirectOf(chosen);
  const binary = await probeBinary(chosen, project.env, { signal: project.signal });
  const verdicts: Verdicts = new Map();
  const forAll = (verdict: Verdict): void => tests.forEach((test) => void verdicts.set(test, verdict));
  if (typeof redirect === 'string') forAll({ status: 'skipped', note: redirect });
  else if (binary.state === 'missing')
    forAll({ status: options.requireInstalled ? 'failed' : 'skipped', note: notInstalledMessage(chosen) });
  else {
    const groupOf = (test: Test): string => JSON.stringify([test.folder, test.with]);
    for (const key of new Set(tests.map(groupOf))) {
      const group = tests.filter((test) => groupOf(test) === key);
      for (const entry of await runGroup(
        run,
        { ...chosen, binary: binary.path, release: undefined },
        redirect,
        group,
      ))
        verdicts.set(...entry);
    }
    await noticeChanges(run, await run.lab(), adapter);
  }

  const version = binary.state === 'found' ? binary.version : undefined;
  for (const test of tests) {
    const verdict = verdicts.get(test) ?? { status: 'inconclusive' };
    const file = run.shown(test.file);
    if (test.kind === 'hook' && verdict.status === 'skipped' && version)
      run.untried.push({ adapter, file, name: test.name, reason: verdict.note ?? '' });
    else
      run.results.push({
        adapter,
        version,
        ...toResult(test, verdict, { ...run, setup: project.setupOf(chosen, test.folder) }),
      });
  }
}

/** Runs tests that share a folder and the options of a turn. */
async function runGroup(
  run: SharedRun,
  adapter: Runnable,
  redirect: Redirect,
  tests: readonly Test[],
): Promise<Verdicts> {
  const { project, notices } = run;
  const { folder, with: options } = tests[0] as Test;
  const { id } = adapter.profile;
  const lab = await run.lab();
  const setup = project.setupOf(adapter, folder);
  const trustsHooks = !run.options.user;
  const readable = (text: string): string => outward(text, lab, project);
  const onNotice = ({ code, message: said }: Notice): void => {
    const message = readable(said);
    const isKnown = notices.some(
      (other) => other.adapter === id && other.code === code && other.message === message,
    );
    if (!isKnown && !(trustsHooks && code === 'hook_untrusted')) notices.push({ adapter: id, code, message });
  };
  const basis = { adapter, redirect, lab, trustsHooks, user: run.options.user, onNotice };
  const bed = projectBed(basis, { folder, setup, options });
  for (const line of assumptionsOf(bed, tests, project.top)) run.assumed.add(line);

  const needsServers = tests.some(({ kind }) => kind === 'mcp');
  const verdicts: Verdicts = new Map([
    ...(await judgeActions(bed, () => controlBed(bed, project.top, needsServers), tests.filter(isAction))),
    ...(await judgeOpening(
      bed,
      tests.filter((test): test is OpeningTest =>
        ['sees', 'instructions', 'server', 'start'].includes(test.kind),
      ),
    )),
  ]);
  const hooks = tests.filter((test) => test.kind === 'hook');
  if (hooks.length > 0) await exercise(bed);
  const distrust = notices.filter((each) => each.adapter === id && each.code === 'hook_untrusted');
  for (const entry of await judgeHooks(bed, hooks)) verdicts.set(...entry);
  for (const test of hooks) {
    const skipped = judgeTrust(test, setup, distrust, relative(project.top, test.file));
    if (skipped) verdicts.set(test, skipped);
  }
  for (const verdict of verdicts.values()) verdict.note &&= readable(verdict.note);
  return verdicts;
}

/** A turn of harmless calls with the hooks as they are written, for what the CLI itself has to say about them. */
function exercise(bed: Testbed): Promise<unknown> {
  const path = `${bed.cwd}/harn-example.txt`;
  return runProcess(bed, {
    prepare: (edits) => edits.put(path),
    async drive({ call }) {
      for (const each of bed.adapter.guardrails?.exercise?.(path) ?? []) await call([each]);
    },
  });
}
