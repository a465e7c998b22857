import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { oneLine } from '../../../base/text/plain.js';
import type { RegisteredAdapter } from '../../../catalog/registry/registry.js';
import { runInLab } from '../../../lab/command.js';
import { watchTree } from '../../../lab/copy/changes.js';
import { openLab, requireUnchanged } from '../../../lab/lab.js';
import type { MockReply } from '../../../lab/mock/types.js';
import type { Project } from '../../../lab/project.js';
import { mask } from '../changes/mask.js';
import type { CommandRun } from '../schemas.js';

export interface UserCommand {
  /** The program and its arguments. No shell reads them. */
  words: readonly string[];
  /** Default: the model answers every prompt with one sentence. */
  replies?: readonly MockReply[];
  /** The other known adapters, whose keys are withheld too. */
  others?: readonly RegisteredAdapter[];
  project: Project;
}

const ANY_PROMPT: MockReply[] = [{ steps: [{ say: 'This is the scripted answer.' }] }];
const KEPT_CHARACTERS = 20_000;

/** Runs the user's command in a copy of the project, with this build first on PATH. */
export async function runCommand(
  build: RegisteredAdapter,
  version: string | undefined,
  { words, replies = ANY_PROMPT, others, project }: UserCommand,
  { timeoutMs }: { timeoutMs: number },
): Promise<CommandRun> {
  await using lab = await openLab(project);
  const top = lab.reach(lab.copy.top);
  // Git's own files change with every run.
  const changes = await watchTree(top, { ...lab, leaveOut: (path) => basename(path) === '.git' });
  const variables = version ? { HARN_RELEASE: version } : undefined;
  const run = await runInLab(lab, {
    command: words,
    cwd: project.cwd,
    replies,
    adapters: [build],
    others,
    variables,
    keeps: 'variables',
    timeoutMs,
  });
  await requireUnchanged(lab);
  const masked = (text: string): string =>
    mask(text, { [lab.copy.top]: '<project>', [lab.path]: '<folder>' });
  const digest = (path: string): string =>
    createHash('sha256')
      .update(statSync(path).isFile() ? masked(readFileSync(path, 'latin1')) : '')
      .digest('hex')
      .slice(0, 12);
  const files = (await changes()).map((path) => [
    masked(relative(top, path)),
    existsSync(path) ? digest(path) : 'removed',
  ]);
  return {
    exitCode: run.timedOut ? undefined : run.exitCode,
    stdout: masked(run.stdout).slice(-KEPT_CHARACTERS),
    stderr: masked(run.stderr).slice(-KEPT_CHARACTERS),
    files: Object.fromEntries(files),
    toolCalls: run.toolCalls.map(({ step, target, result = '(no result)' }) =>
      oneLine(masked(`${step} ${target}: ${result}`), 400),
    ),
    faults: run.faults,
  };
}
