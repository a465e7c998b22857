import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HarnError } from '../../../errors/harn-error.js';
import { runMocked } from '../../../mock/run.js';
import type { MockReply } from '../../../mock/types.js';
import type { Environment } from '../../../process/launch.js';
import type { RegisteredAdapter } from '../../../registry/registry.js';
import { oneLine } from '../../../text/plain.js';
import { mask } from '../changes/mask.js';
import type { CommandRun } from '../schemas.js';

export interface UserCommand {
  /** The program and its arguments. No shell reads them. */
  words: readonly string[];
  /** Default: the model answers every prompt with one sentence. */
  replies?: readonly MockReply[];
  /** The other known adapters, whose keys are withheld too. */
  others?: readonly RegisteredAdapter[];
  /** Makes a throwaway copy of the project. `cwd` is the place in it of the operator's working folder. */
  copyProject(): Promise<{ top: string; cwd: string; remove(): Promise<void> }>;
}

export interface CommandOptions {
  env: Environment;
  timeoutMs: number;
  signal?: AbortSignal;
}

const ANY_PROMPT: MockReply[] = [{ steps: [{ say: 'This is the scripted answer.' }] }];
const KEPT_CHARACTERS = 20_000;

/** Runs the user's command in a copy of the project, with this build first on PATH. */
export async function runCommand(
  build: RegisteredAdapter,
  version: string | undefined,
  { words, replies = ANY_PROMPT, others, copyProject }: UserCommand,
  options: CommandOptions,
): Promise<CommandRun> {
  const { top, cwd, remove } = await copyProject();
  try {
    const before = stampsIn(top);
    const variables = { PWD: cwd, ...(version && { HARN_RELEASE: version }) };
    const run = await runMocked({
      ...options,
      command: words,
      replies,
      adapters: [build],
      others,
      cwd,
      variables,
    });
    options.signal?.throwIfAborted();
    if (run.spawnError)
      throw new HarnError('usage', `${words[0]} cannot be started: ${run.spawnError}`, {
        hint: 'No shell reads the command. For a pipe or a variable, write: -- sh -c "..."',
      });
    const masked = (text: string): string => mask(text, { [top]: '<project>', [dirname(top)]: '<folder>' });
    const after = stampsIn(top);
    const digest = (path: string): string =>
      createHash('sha256')
        .update(masked(readFileSync(join(top, path), 'latin1')))
        .digest('hex')
        .slice(0, 12);
    const files = [...new Set([...before.keys(), ...after.keys()])]
      .filter((path) => before.get(path) !== after.get(path))
      .map((path) => [masked(path), after.has(path) ? digest(path) : 'removed']);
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
  } finally {
    await remove();
  }
}

/** The size and time of each file, by its path. Git's own files change with every run. */
function stampsIn(top: string, folder = ''): Map<string, string> {
  const stamps = readdirSync(join(top, folder), { withFileTypes: true }).flatMap(
    (entry): [string, string][] => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return entry.name === '.git' ? [] : [...stampsIn(top, path)];
      const stats = entry.isFile() && statSync(join(top, path));
      return stats ? [[path, `${stats.size} ${stats.mtimeMs}`]] : [];
    },
  );
  return new Map(stamps);
}
