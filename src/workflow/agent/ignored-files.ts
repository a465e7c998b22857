import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fieldsOf, git } from '../../base/git/git.js';
import type { Repository } from '../../base/git/repository.js';
import { oneLine } from '../../base/text/plain.js';
import type { TurnEvent } from '../../sdk/index.js';

const COPY = { recursive: true, verbatimSymlinks: true };

const textsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : value && typeof value === 'object'
      ? Object.values(value).flatMap(textsIn)
      : [];

/** What an edit or a command may name as a file. No two vendors lay out a tool's input alike, so each word counts. */
export function pathsNamedBy(event: TurnEvent, cwd: string): string[] {
  if (event.type !== 'tool' || event.kind === 'read') return [];
  return textsIn(event.input)
    .flatMap((text) => [text, ...text.split(/["']/), ...text.split(/[\s"'<>|;&=()]+/)])
    .filter((word) => word !== '' && word.length < 4096 && !word.includes('\n'))
    .map((word) => resolve(cwd, word));
}

/** Gives an agent that runs again what was kept of its earlier work, and returns those paths. */
export function restoreIgnored(kept: string, worktree: string): string[] {
  if (!existsSync(kept)) return [];
  cpSync(kept, worktree, { ...COPY, force: false });
  return readdirSync(kept, { recursive: true, encoding: 'utf8' }).map((path) => join(worktree, path));
}

/**
 * Copies the ignored files that the agent named out of its worktree, and says what became of all. They stay off the
 * branch, which may be merged. After a crash nobody knows what it named, so every one is kept.
 */
export async function keepIgnored(
  worktree: Repository,
  kept: string,
  named?: Set<string>,
): Promise<string[]> {
  if (!existsSync(worktree.cwd)) return [];
  const ignored = fieldsOf(
    await git(worktree, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard']),
  );
  const isOwn = (path: string): boolean => named?.has(join(worktree.cwd, path)) ?? true;
  const own = ignored.filter(isOwn);
  for (const path of own) cpSync(join(worktree.cwd, path), join(kept, path), COPY);
  const rest = new Set(ignored.filter((path) => !isOwn(path)).map((path) => path.replace(/\/.*/s, '/')));
  const list = (paths: Iterable<string>): string => oneLine([...paths].join(', '), 300);
  return [
    ...(own.length > 0 ? [`Files that git ignores are kept in ${kept}: ${list(own)}`] : []),
    ...(rest.size > 0 ? [`Ignored files that no tool call named went with the worktree: ${list(rest)}`] : []),
  ];
}
