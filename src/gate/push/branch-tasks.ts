import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { ioError, isMissing } from '../../base/errors/system-error.js';
import { readFilesAt } from '../../base/git/files-at.js';
import { fieldsOf, git } from '../../base/git/git.js';
import type { Repository } from '../../base/git/repository.js';
import { encodingOf, readBytes } from '../../base/text/read-text.js';
import { splitLines } from '../markdown/markdown.js';
import { parseTask, type Task } from '../task/task.js';

const TASK_FOLDERS = ['.agents/tasks', 'tasks'];
const isMarkdown = (path: string): boolean => /\.(md|markdown)$/i.test(path);

/**
 * Every task that names one of a branch's names, so that a decoy cannot stand in for the real one. They are
 * looked for in the pushed commit and, since they are often ignored, in each work tree.
 */
export async function findBranchTasks(
  repository: Repository,
  commit: string,
  names: readonly string[],
): Promise<Task[]> {
  const tasks = new Map<string, Task>();
  const consider = (bytes: Buffer | undefined, file: string): void => {
    // Only a file that seems to name the branch is parsed: another task's fault must not stop this push.
    if (!bytes || !mentionsBranch(bytes, names)) return;
    const task = parseTask(bytes, file);
    if (task.branch === undefined || namesIn(task.branch).some((name) => names.includes(name)))
      tasks.set(task.digest, task);
  };

  const listing = await git(repository, [
    'ls-tree',
    '-r',
    '-z',
    '--name-only',
    commit,
    '--',
    ...TASK_FOLDERS,
  ]);
  const committed = (await readFilesAt(repository, [commit], fieldsOf(listing).filter(isMarkdown)))(commit);
  for (const [path, read] of committed) consider(read(), path);

  for (const { folder, branch } of await listWorkTrees(repository)) {
    for (const path of await listTaskFiles(folder)) {
      // On another branch, a tracked task is an older copy of the one in the commit.
      if (committed.has(path) && !names.includes(branch ?? '')) continue;
      consider(await readBytes(join(folder, path)), folder === repository.cwd ? path : join(folder, path));
    }
  }
  return [...tasks.values()];
}

const namesIn = (value: string): string[] => [value, value.replace(/^(refs\/heads|origin)\//, '')];

function mentionsBranch(bytes: Buffer, names: readonly string[]): boolean {
  let fenced = false;
  return splitLines(new TextDecoder(encodingOf(bytes)).decode(bytes)).some((line) => {
    // Pasted output and sample configuration also say `branch: main`.
    if (/^\s*(```+(?!`)[^`]*|~~~.*)$/.test(line)) fenced = !fenced;
    if (fenced) return false;
    const value = /^\P{L}{0,40}branch[*_`"'\s]{0,8}:[*`"'\s]*([^\s*`"']+)/iu.exec(line)?.[1];
    return value !== undefined && namesIn(value).some((name) => names.includes(name));
  });
}

async function listWorkTrees(repository: Repository): Promise<{ folder: string; branch?: string }[]> {
  const records = (await git(repository, ['worktree', 'list', '--porcelain'])).split('\n\n');
  const listed = records.flatMap((record) => {
    const folder = /^worktree (.*)$/m.exec(record)?.[1];
    return folder ? { folder, branch: /^branch refs\/heads\/(.*)$/m.exec(record)?.[1] } : [];
  });
  // In a submodule, git lists the git folder in place of the work tree.
  return listed.map((tree) =>
    tree.folder === repository.gitDir ? { ...tree, folder: repository.cwd } : tree,
  );
}

async function listTaskFiles(top: string): Promise<string[]> {
  const lists = TASK_FOLDERS.map(async (folder) => {
    const names = await readdir(join(top, folder), { recursive: true }).catch((error: unknown) => {
      if (isMissing(error)) return [];
      throw ioError(`read ${join(top, folder)}`, error);
    });
    return names
      .map((name) => join(folder, name))
      .filter((path) => isMarkdown(path) && !isFolder(join(top, path)));
  });
  return (await Promise.all(lists)).flat().sort();
}
