import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Repository } from '../../base/git/repository.js';
import { isWithin } from '../../base/paths.js';
import { readBytes } from '../../base/text/read-text.js';
import { parseTask, type Task } from './task.js';

export interface TaskFile {
  /** Its real path. */
  path: string;
  bytes: Buffer;
  task: Task;
}

/** From the work tree, since task files are often ignored by git. */
export async function readTaskFile(repository: Repository, given: string): Promise<TaskFile> {
  const bytes = await readBytes(given);
  if (!bytes) throw new HarnError('usage', `There is no task file at ${given}.`, { hint: 'Check the path.' });
  const path = realpathSync(given);
  return {
    path,
    bytes,
    task: parseTask(bytes, isWithin(path, [repository.cwd]) ? relative(repository.cwd, path) : path),
  };
}
