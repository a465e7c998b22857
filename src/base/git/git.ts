import { HarnError } from '../errors/harn-error.js';
import type { Environment } from '../process/launch.js';
import { type RunOptions, type RunResult, run } from '../process/run.js';
import { oneLine } from '../text/plain.js';

/** Where git runs, and on whose behalf. */
export interface GitContext {
  cwd: string;
  /** The operator's environment. */
  env: Environment;
  /** On an abort git is ended, and the signal's reason is thrown. */
  signal?: AbortSignal;
}

export interface GitOptions extends Pick<RunOptions, 'input' | 'onOutput' | 'onStart'> {
  /** Variables for this one call, such as `GIT_INDEX_FILE`. */
  set?: Environment;
}

/** Git exports these to hooks and aliases. Inherited, they aim every later git at the caller's repository. */
const REPOSITORY_VARIABLES = new Set([
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_COMMON_DIR',
  'GIT_CONFIG',
  'GIT_DIR',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_INTERNAL_SUPER_PREFIX',
  'GIT_NAMESPACE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_PREFIX',
  'GIT_QUARANTINE_PATH',
  'GIT_REPLACE_REF_BASE',
  'GIT_SHALLOW_FILE',
  'GIT_WORK_TREE',
]);

const OWN_VARIABLES = {
  // Even `git status` rewrites the index unless told not to.
  GIT_OPTIONAL_LOCKS: '0',
  // `git replace` would let a commit id stand for other content than a clone gets.
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_TERMINAL_PROMPT: '0',
  LANGUAGE: 'en',
};

const OWN_SETTINGS = ['-c', 'core.fsmonitor=false', '-c', 'gc.auto=0', '-c', 'maintenance.auto=false'];
export const NO_HOOKS: readonly string[] = ['-c', 'core.hooksPath=/dev/null'];
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** An environment in which git finds its repository from the working folder alone. */
export function withoutRepositoryVariables(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.has(name)));
}

/** Runs git to its end. Any exit code is a result; a git that cannot start, and an abort, are thrown. */
export async function runGit(
  { cwd, env, signal }: GitContext,
  args: readonly string[],
  { set, ...options }: GitOptions = {},
): Promise<RunResult> {
  const result = await run('git', [...OWN_SETTINGS, ...args], {
    ...options,
    cwd,
    signal,
    env: { ...withoutRepositoryVariables(env), ...OWN_VARIABLES, ...set },
    maxBytes: MAX_OUTPUT_BYTES,
  });
  signal?.throwIfAborted();
  if (result.spawnError) {
    throw new HarnError('git', `Cannot run git: ${oneLine(result.spawnError)}.`, {
      hint: 'Install git 2.31 or later, and put it on the PATH.',
    });
  }
  if (result.truncated) throw new HarnError('limit', `git ${verbOf(args)} printed more than 256 MiB.`);
  return result;
}

/** Git's output without its last newline. A failure is thrown with git's own words. */
export async function git(
  context: GitContext,
  args: readonly string[],
  options?: GitOptions,
): Promise<string> {
  const result = await runGit(context, args, options);
  if (result.exitCode === 0) return result.stdout.replace(/\n$/, '');
  const cause = oneLine(result.stderr, 600) || `it ended with ${result.signal ?? result.exitCode}`;
  throw new HarnError('git', `git ${verbOf(args)} failed: ${cause}`);
}

/** For questions that git answers with its exit code: `undefined` means no. */
export async function tryGit(context: GitContext, args: readonly string[]): Promise<string | undefined> {
  const { exitCode, stdout } = await runGit(context, args);
  return exitCode === 0 ? stdout.replace(/\n$/, '') : undefined;
}

/** Splits the output of a command that was given `-z`. */
export function fieldsOf(output: string | undefined): string[] {
  return output?.split('\0').filter(Boolean) ?? [];
}

const verbOf = (args: readonly string[]): string | undefined =>
  args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
