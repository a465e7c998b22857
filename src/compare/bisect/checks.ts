import { delimiter } from 'node:path';
import { passNamedBuilds } from '../../base/config/named-builds.js';
import { findRoot } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { type RunResult, run } from '../../base/process/run.js';
import { lastWords, oneLine } from '../../base/text/plain.js';
import { claimOf } from '../../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../../catalog/registry/registry.js';
import { runTests, type TestOptions } from '../../guardrails/run.js';
import { cannotStart, runInLab } from '../../lab/command.js';
import { openLab, requireUnchanged } from '../../lab/lab.js';
import type { MockReply } from '../../lab/mock/types.js';
import { openProject } from '../../lab/project.js';
import { fallsShort, type LevelOptions, rehearseLevels } from '../../rehearse/levels.js';
import type { HeldRelease } from '../../turn/binary/cache/cached.js';
import type { Judgement } from './search.js';

/** Says whether an installed release is good. It throws if the fault is in the check, and so in every release. */
export type Check = (release: HeldRelease & { adapter: RegisteredAdapter }) => Promise<Judgement>;

const GOOD: Judgement = { verdict: 'good' };
const bad = (note: string): Judgement => ({ verdict: 'bad', note: oneLine(note, 600) });
const skip = (note: string): Judgement => ({ verdict: 'skip', note: oneLine(note, 600) });

/** The good end has shown that the scenarios run, so one that no longer does is a loss, as it is in a diff. */
export function dimensionCheck(options: LevelOptions): Check {
  return async ({ adapter }) => {
    const { problem, seen } = await rehearseLevels(adapter, options);
    if (problem) return bad(problem);
    const rows = options.dimensions.map((name) => ({ name, ...seen[name] }));
    const failed = rows.find(
      ({ name, observed, skipped }) =>
        !skipped && (!observed || fallsShort(observed, claimOf(adapter.profile, name))),
    );
    if (failed) return bad(`${failed.name} is ${failed.observed ?? 'inconclusive'}. ${failed.note ?? ''}`);
    const untried = rows.find(({ skipped }) => skipped);
    return untried ? skip(`${untried.name} cannot be tried here. ${untried.note ?? ''}`) : GOOD;
  };
}

export function testCheck(options: TestOptions): Check {
  return async ({ adapter }) => {
    const { id } = adapter.profile;
    const adapters = options.adapters.map((each) => (each.profile.id === id ? adapter : each));
    try {
      const { ok, results, notices } = await runTests({ ...options, adapters, only: [id] });
      if (ok) return GOOD;
      const [failed, open] = ['failed', 'inconclusive'].map((status) =>
        results.find((each) => each.status === status),
      );
      if (failed)
        return bad(`${failed.name}: expected ${failed.expected}, and saw ${failed.observed ?? 'nothing'}.`);
      return open ? skip(`${open.name}: ${open.note}`) : bad(notices.map(({ message }) => message).join(' '));
    } catch (error) {
      if (error instanceof HarnError && error.code === 'nothing_tried') return skip(error.message);
      throw error;
    }
  };
}

export interface CommandOptions {
  command: readonly string[];
  cwd: string;
  env: Environment;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Runs it against a scripted model. No other adapter's CLI then starts. */
  mock?: { replies: readonly MockReply[]; adapters: readonly RegisteredAdapter[] };
}

/** The exit code of `git bisect run` for what cannot be judged. */
const SKIP_CODE = 125;

export function commandCheck({ command, mock, env, ...options }: CommandOptions): Check {
  const [program = '', ...args] = command;
  const judge = (result: RunResult): Judgement => {
    const { spawnError, exitCode, signal, timedOut, stdout, stderr } = result;
    options.signal?.throwIfAborted();
    if (spawnError) throw cannotStart(program, spawnError);
    if (timedOut) return bad(`It was still running after ${options.timeoutMs / 1000} s.`);
    if (exitCode === 0) return GOOD;
    const note = `${signal ? `Ended by ${signal}` : `Exit ${exitCode}`}. ${lastWords(stderr.trim() || stdout, 300)}`;
    return exitCode === SKIP_CODE ? skip(note) : bad(note);
  };

  return async ({ adapter, version, pathFolder }) => {
    const variables = { HARN_RELEASE: version, ...passNamedBuilds([adapter], env) };
    if (!mock) {
      const PATH = [pathFolder, env.PATH].filter(Boolean).join(delimiter);
      return judge(
        await run(program, args, { ...options, env: { ...env, ...variables, PATH }, sweep: true }),
      );
    }
    const others = mock.adapters.filter(({ profile }) => profile.id !== adapter.profile.id);
    const project = await openProject({ ...options, env }, findRoot(options.cwd, env), mock.adapters);
    await using lab = await openLab(project);
    const result = await runInLab(lab, {
      ...options,
      command,
      cwd: project.cwd,
      variables,
      replies: mock.replies,
      adapters: [adapter],
      others,
      keeps: 'variables',
    });
    await requireUnchanged(lab);
    const judgement = judge(result);
    // A gap in the script says nothing of the release. Failing before the first request does, as a removed flag would.
    const failedEarly = judgement.verdict !== 'good' && result.requests.length === 0;
    return result.faults.length > 0 && !failedEarly ? skip(result.faults.join(' ')) : judgement;
  };
}
