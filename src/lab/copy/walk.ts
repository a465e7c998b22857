import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { ioError } from '../../base/errors/system-error.js';

export interface WalkOptions {
  leaveOut(path: string): boolean;
  signal?: AbortSignal;
}

/** A file that another user owns, or that a build removed meanwhile, is one that the CLI could not read either. */
const UNREADABLE = new Set(['EACCES', 'EPERM', 'ENOENT']);

/** Visits a path and all below it, each folder before what it holds. No link is followed, and Ctrl-C is heard. */
export async function walk(
  top: string,
  { leaveOut, signal }: WalkOptions,
  visit: (path: string, stats: Stats) => void | Promise<void>,
): Promise<void> {
  const pending = [top];
  for (let path = pending.pop(), count = 0; path !== undefined; path = pending.pop()) {
    if (++count % 200 === 0) await breathe();
    signal?.throwIfAborted();
    if (leaveOut(path)) continue;
    try {
      const stats = lstatSync(path);
      await visit(path, stats);
      if (stats.isDirectory()) for (const name of readdirSync(path)) pending.push(join(path, name));
    } catch (error) {
      signal?.throwIfAborted();
      if (!UNREADABLE.has((error as NodeJS.ErrnoException).code ?? '')) throw ioError(`copy ${path}`, error);
    }
  }
}
