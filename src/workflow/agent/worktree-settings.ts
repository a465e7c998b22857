import { constants, copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ioError } from '../../base/errors/system-error.js';
import { fieldsOf, git } from '../../base/git/git.js';
import type { Repository } from '../../base/git/repository.js';
import { isWithin } from '../../base/paths.js';
import { digestOfBytes } from '../../base/store/digest.js';
import type { Adapter, Notice } from '../../sdk/index.js';
import { realHost } from '../../turn/host.js';
import type { TurnOptions } from '../../turn/options/types.js';

/** An agent that would have worked in the project's folder `from` works in the worktree's folder `to`. */
export interface Move {
  project: Repository;
  from: string;
  worktree: string;
  to: string;
}

/** By its path from the top of the work tree. */
interface Borrowed {
  path: string;
  digest: string;
}

const digestAt = (path: string): string | undefined =>
  existsSync(path) && statSync(path).isFile() ? digestOfBytes(readFileSync(path)) : undefined;

/**
 * Compares the project's settings, rules and instruction files with the worktree's. Those that git does not track can
 * be borrowed. One that it tracks is part of what the agent works on, so a difference there can only be reported.
 */
export async function compareSettings(
  { guardrails }: Adapter,
  { env = {}, hermetic }: TurnOptions,
  { project, from, worktree }: Move,
): Promise<{ borrowed: Borrowed[]; notices: Notice[] }> {
  const host = realHost(from, env);
  const { files = [], instructions = [] } = (!hermetic && guardrails?.setup?.(host, project.cwd)) || {};
  const differing = [...new Set([...files, ...instructions.map(({ file }) => file)])].flatMap((file) => {
    const [path, digest] = [relative(project.cwd, file), digestAt(file)];
    return digest && digest !== digestAt(join(worktree, path)) ? { path, digest } : [];
  });
  if (differing.length === 0) return { borrowed: [], notices: [] };

  const listing = ['--literal-pathspecs', 'ls-files', '-z', '--', ...differing.map(({ path }) => path)];
  const tracked = fieldsOf(await git(project, listing));
  const canBorrow = ({ path }: Borrowed): boolean =>
    !tracked.includes(path) &&
    !existsSync(join(worktree, path)) &&
    // A link in the worktree could lead the copy anywhere.
    isWithin(host.realPath(join(worktree, path)), [worktree]);
  return {
    borrowed: differing.filter(canBorrow),
    notices: differing
      .filter((file) => !canBorrow(file) && files.includes(join(project.cwd, file.path)))
      .map(({ path }) => ({
        code: 'settings_ignored',
        message: `A worktree agent gets ${path} as its commit has it, which is not as the project has it now.`,
      })),
  };
}

export function borrowSettings(borrowed: Borrowed[], { project, worktree }: Move): void {
  for (const { path } of borrowed) {
    try {
      mkdirSync(dirname(join(worktree, path)), { recursive: true });
      copyFileSync(join(project.cwd, path), join(worktree, path), constants.COPYFILE_EXCL);
    } catch (error) {
      throw ioError(`copy ${path} to ${worktree}`, error);
    }
  }
}

/** Keeps the copies off the branch. One that the agent has edited is its work, and stays. */
export function returnSettings(borrowed: Borrowed[], worktree: string): void {
  const { realPath } = realHost(worktree, {});
  for (const { path, digest } of borrowed) {
    const copy = join(worktree, path);
    if (isWithin(realPath(copy), [worktree]) && digestAt(copy) === digest) rmSync(copy);
  }
}
