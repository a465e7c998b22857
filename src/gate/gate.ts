import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { HarnError } from '../errors/harn-error.js';
import { isWithin } from '../git/checkout-environment.js';
import type { GitContext } from '../git/git.js';
import { type Repository, readState, requireRepository } from '../git/repository.js';
import { readBytes } from '../text/read-text.js';
import { defaultBase, requireCommit } from './base.js';
import { type ExecuteOptions, executeGate } from './execute.js';
import { type PreparedGate, prepareGate } from './prepare.js';
import type { GateReport } from './schemas.js';
import type { Task } from './task.js';

export interface GateOptions extends GitContext, Omit<ExecuteOptions, 'finalBlockers'> {
  taskFile?: string;
  rev?: string;
  base?: string;
  slots?: readonly string[];
}

export interface TaskFile {
  /** Its real path. */
  path: string;
  bytes: Buffer;
  task: Task;
}

export async function runGate(options: GateOptions): Promise<GateReport> {
  const repository = await requireRepository(options);
  const file =
    options.taskFile === undefined
      ? undefined
      : await readTaskFile(repository, resolve(options.cwd, options.taskFile));
  const [gate, state] = await Promise.all([
    prepareFromOptions(repository, options, file?.task),
    options.rev === undefined ? readState(repository) : undefined,
  ]);
  const changed = state?.changedPaths.filter((path) => path !== file?.task.file) ?? [];
  if (changed.length > 0)
    gate.plan.warnings.push(`Uncommitted changes were not checked: ${listPaths(changed)}.`);
  return executeGate(gate, options);
}

export async function prepareFromOptions(
  repository: Repository,
  options: GateOptions,
  task?: Task,
): Promise<PreparedGate> {
  const revision = await requireCommit(repository, options.rev ?? 'HEAD', '--rev');
  const base =
    options.base === undefined
      ? await defaultBase(repository, revision)
      : { commit: await requireCommit(repository, options.base, '--base') };
  const folder = relative(repository.cwd, realpathSync(options.cwd));
  return prepareGate({
    repository,
    folder,
    revision,
    base,
    tasks: task ? [task] : [],
    slots: options.slots ?? [],
  });
}

/** From the work tree, since task files are often ignored by git. */
export async function readTaskFile(repository: Repository, given: string): Promise<TaskFile> {
  const bytes = await readBytes(given);
  if (!bytes) throw new HarnError('usage', `There is no task file at ${given}.`, { hint: 'Check the path.' });
  const path = realpathSync(given);
  // A gate without a task need not load the YAML parser.
  const { parseTask } = await import('./task.js');
  return {
    path,
    bytes,
    task: parseTask(bytes, isWithin(repository.cwd, path) ? relative(repository.cwd, path) : path),
  };
}

export function listPaths(paths: readonly string[]): string {
  return paths.slice(0, 5).join(', ') + (paths.length > 5 ? ` and ${paths.length - 5} more` : '');
}
