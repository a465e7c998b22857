import { relative } from 'node:path';
import { redirectOf } from '../model/scripted-model.js';
import type { Notice, Redirect } from '../sdk/index.js';
import { notInstalledMessage, probeBinary, type Runnable } from '../turn/binary/binary.js';
import { assumptionsOf } from './assumptions.js';
import type { Copy, Workspace } from './copy/workspace.js';
import { judgeActions } from './judge/actions.js';
import { judgeHooks, judgeTrust } from './judge/hooks.js';
import { judgeOpening, type OpeningTest } from './judge/opening.js';
import type { Verdict, Verdicts } from './judge/verdict.js';
import { toResult } from './result.js';
import type { TestReport } from './schemas.js';
import { runProcess } from './stage/process.js';
import type { Stage } from './stage/stage.js';
import { controlStage, projectStage } from './stage/stages.js';
import type { Project } from './tests/project.js';
import { isAction, type Test } from './tests/test.js';

/** What the adapters of one run share, and what they have found so far. */
export interface SharedRun extends Pick<TestReport, 'results' | 'notices' | 'untried'> {
  project: Project;
  workspace: Workspace;
  options: { user?: boolean; strict?: boolean; requireInstalled?: boolean };
  /** The one copy, made on first use. */
  copy(): Promise<Copy>;
  /** A real path, as the operator would type it. */
  shown(file: string): string;
  assumed: Set<string>;
}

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
  const { project, workspace, notices } = run;
  const { folder, with: options } = tests[0] as Test;
  const { id } = adapter.profile;
  const copy = await run.copy();
  const setup = project.setupOf(adapter, folder);
  const trustsHooks = !run.options.user;
  const readable = (text: string): string => copy.outward(text).replaceAll(workspace.path, '…');
  const onNotice = ({ code, message: said }: Notice): void => {
    const message = readable(said);
    const isKnown = notices.some(
      (other) => other.adapter === id && other.code === code && other.message === message,
    );
    if (!isKnown && !(trustsHooks && code === 'hook_untrusted')) notices.push({ adapter: id, code, message });
  };
  const basis = {
    adapter,
    redirect,
    workspace,
    env: project.env,
    signal: project.signal,
    trustsHooks,
    user: run.options.user,
    onNotice,
  };
  const stage = projectStage(basis, copy, { folder, setup, options });
  for (const line of assumptionsOf(stage, tests, project.top)) run.assumed.add(line);

  const needsServers = tests.some(({ kind }) => kind === 'mcp');
  const verdicts: Verdicts = new Map([
    ...(await judgeActions(
      stage,
      () => controlStage(stage, project.top, needsServers),
      tests.filter(isAction),
    )),
    ...(await judgeOpening(
      stage,
      tests.filter((test): test is OpeningTest =>
        ['sees', 'instructions', 'server', 'start'].includes(test.kind),
      ),
    )),
  ]);
  const hooks = tests.filter((test) => test.kind === 'hook');
  if (hooks.length > 0) await exercise(stage);
  const distrust = notices.filter((each) => each.adapter === id && each.code === 'hook_untrusted');
  for (const entry of await judgeHooks(stage, hooks)) verdicts.set(...entry);
  for (const test of hooks) {
    const skipped = judgeTrust(test, setup, distrust, relative(project.top, test.file));
    if (skipped) verdicts.set(test, skipped);
  }
  for (const verdict of verdicts.values()) verdict.note &&= readable(verdict.note);
  return verdicts;
}

/** A turn of harmless calls with the hooks as they are written, for what the CLI itself has to say about them. */
function exercise(stage: Stage): Promise<unknown> {
  const path = `${stage.cwd}/harn-example.txt`;
  return runProcess(stage, {
    prepare: (edits) => edits.put(path),
    async drive({ call }) {
      for (const each of stage.adapter.guardrails?.exercise?.(path) ?? []) await call([each]);
    },
  });
}
