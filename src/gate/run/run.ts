import { realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { readState } from '../../base/git/repository.js';
import type { GateOptions, Target } from '../gate.js';
import type { GateReport } from '../schemas.js';
import type { Task } from '../task/task.js';
import { defaultBase, requireCommit } from './base.js';
import { executeGate } from './execute.js';
import { type PreparedGate, prepareGate } from './prepare.js';

export async function run(target: Target, options: GateOptions): Promise<GateReport> {
  const { repository } = target;
  const { cwd, taskFile, rev } = options;
  // A gate without a task need not load the YAML parser.
  const file =
    taskFile === undefined
      ? undefined
      : await (await import('../task/file.js')).readTaskFile(repository, resolve(cwd, taskFile));
  const [gate, state] = await Promise.all([
    prepareTarget(target, options, file?.task),
    rev === undefined ? readState(repository) : undefined,
  ]);
  const changed = state?.changedPaths.filter((path) => path !== file?.task.file) ?? [];
  if (changed.length > 0)
    gate.plan.warnings.push(`Uncommitted changes were not checked: ${listPaths(changed)}.`);
  return executeGate(gate, target.checkout, options);
}

export async function prepareTarget(
  { repository, revision }: Target,
  options: GateOptions,
  task?: Task,
): Promise<PreparedGate> {
  const { cwd, slots = [] } = options;
  const base =
    options.base === undefined
      ? await defaultBase(repository, revision)
      : { commit: await requireCommit(repository, options.base, '--base') };
  const folder = relative(repository.cwd, realpathSync(cwd));
  return prepareGate({ repository, folder, revision, base, tasks: task ? [task] : [], slots });
}

export function listPaths(paths: readonly string[]): string {
  return paths.slice(0, 5).join(', ') + (paths.length > 5 ? ` and ${paths.length - 5} more` : '');
}
