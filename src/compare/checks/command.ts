import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, delimiter, relative } from 'node:path';
import { passNamedBuilds } from '../../base/config/named-builds.js';
import { type RunResult, run } from '../../base/process/run.js';
import { lastWords, oneLine } from '../../base/text/plain.js';
import { type CommandResult, cannotStart, runInLab } from '../../lab/command.js';
import { watchTree } from '../../lab/copy/changes.js';
import { assumptionOf, openLab, type ProjectLab, requireUnchanged } from '../../lab/lab.js';
import { readScript } from '../../lab/mock/script-file.js';
import { openProject } from '../../lab/project.js';
import { mask } from '../diff/changes/mask.js';
import type { CommandRun } from '../diff/schemas.js';
import {
  type Build,
  bad,
  type Check,
  GOOD,
  type Judgement,
  type ProjectCheck,
  type ProjectOptions,
  skip,
} from './check.js';
import { diffCommand } from './command-diff.js';

export interface UserCommand {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  /** The file with the model's replies. Default: one sentence for every prompt. */
  script?: string;
  timeoutMs: number;
}

const ANY_PROMPT = [{ steps: [{ say: 'This is the scripted answer.' }] }];
const KEPT_CHARACTERS = 20_000;
/** The exit code of `git bisect run` for what cannot be judged. */
const SKIP_CODE = 125;

/** The user's command in the lab, with the build first on PATH. No other adapter's CLI starts there. */
export async function commandCheck(options: ProjectOptions, user: UserCommand): Promise<ProjectCheck> {
  const replies = user.script === undefined ? ANY_PROMPT : await readScript(user.script);
  const project = await openProject(options, options.root, options.adapters);
  const assumed = new Set<string>();
  /** `watch` is given the lab before the command starts, and gives what reads the result before the lab is gone. */
  const inLab = async <Seen>(
    build: Build,
    watch: (lab: ProjectLab) => Promise<(result: CommandResult) => Seen | Promise<Seen>>,
  ): Promise<Seen> => {
    await using lab = await openLab(project);
    if (lab.whyCopy) assumed.add(assumptionOf(lab));
    const read = await watch(lab);
    const result = await runInLab(lab, {
      ...user,
      cwd: project.cwd,
      replies,
      adapters: [build.adapter],
      others: options.adapters.filter(({ profile }) => profile.id !== build.adapter.profile.id),
      variables: variablesOf(build, options),
      keeps: 'variables',
      // Builds are compared with the project's setup in force, on whichever machine.
      trust: true,
    });
    await requireUnchanged(lab);
    return await read(result);
  };
  const judgeScripted = (result: CommandResult): Judgement => {
    const judgement = judgeExit(result, user);
    // A gap in the script says nothing of the release. Failing before the first request does, as a removed flag would.
    const failedEarly = judgement.verdict !== 'good' && result.requests.length === 0;
    const missed = result.toolCalls.flatMap(({ fault }) => fault ?? []);
    const gaps = result.faults.filter((fault) => !missed.includes(fault));
    if (gaps.length > 0 && !failedEarly) return skip(gaps.join(' '));
    return judgement.verdict === 'good' && missed.length > 0 ? bad(missed.join(' ')) : judgement;
  };
  return {
    name: 'your command',
    assumed,
    judge: (build) => inLab(build, async () => judgeScripted),
    compare: (builds) => diffCommand(user.command, (side) => inLab(builds[side], watchCommand)),
  };
}

/** The same where the user is, with the user's own model. */
export const liveCommandCheck = (options: ProjectOptions, user: UserCommand): Check => ({
  async judge(build) {
    const { cwd, signal } = options;
    const [program = '', ...args] = user.command;
    const PATH = [build.pathFolder, options.env.PATH].filter(Boolean).join(delimiter);
    const env = { ...options.env, ...variablesOf(build, options), PATH };
    const result = await run(program, args, { cwd, env, signal, timeoutMs: user.timeoutMs, sweep: true });
    signal?.throwIfAborted();
    return judgeExit(result, user);
  },
});

const variablesOf = ({ adapter, version }: Build, { env }: ProjectOptions): Record<string, string> => ({
  ...(version && { HARN_RELEASE: version }),
  ...passNamedBuilds([adapter], env),
});

function judgeExit(result: RunResult, { command, timeoutMs }: UserCommand): Judgement {
  const { spawnError, exitCode, signal, timedOut, stdout, stderr } = result;
  if (spawnError) throw cannotStart(command[0] ?? '', spawnError);
  if (timedOut) return bad(`It was still running after ${timeoutMs / 1000} s.`);
  if (exitCode === 0) return GOOD;
  const note = `${signal ? `Ended by ${signal}` : `Exit ${exitCode}`}. ${lastWords(stderr.trim() || stdout, 300)}`;
  return exitCode === SKIP_CODE ? skip(note) : bad(note);
}

/** Describes a run so that it can be held against another: its output, its files and its tool calls, all masked. */
async function watchCommand(lab: ProjectLab): Promise<(result: CommandResult) => Promise<CommandRun>> {
  const top = lab.reach(lab.copy.top);
  // Git's own files change with every run.
  const changes = await watchTree(top, { ...lab, leaveOut: (path) => basename(path) === '.git' });
  const masked = (text: string): string =>
    mask(text, { [lab.copy.top]: '<project>', [lab.path]: '<folder>' });
  const digest = (path: string): string => {
    if (!existsSync(path)) return 'removed';
    const content = statSync(path).isFile() ? masked(readFileSync(path, 'latin1')) : '';
    return createHash('sha256').update(content).digest('hex').slice(0, 12);
  };
  return async ({ timedOut, exitCode, stdout, stderr, toolCalls, faults }) => ({
    exitCode: timedOut ? undefined : exitCode,
    stdout: masked(stdout).slice(-KEPT_CHARACTERS),
    stderr: masked(stderr).slice(-KEPT_CHARACTERS),
    files: Object.fromEntries((await changes()).map((path) => [masked(relative(top, path)), digest(path)])),
    toolCalls: toolCalls.map(({ step, target, result = '(no result)' }) =>
      oneLine(masked(`${step} ${target}: ${result}`), 400),
    ),
    faults: faults.map(masked),
  });
}
