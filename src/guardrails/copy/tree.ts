import { constants, copyFileSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { isWithin } from '../../adapter-kit/paths.js';
import { ioError } from '../../errors/system-error.js';
import { realHost } from '../../turn/host.js';

/** A file that another user owns, or that a build removed meanwhile, is one that the CLI could not read either. */
const UNREADABLE = new Set(['EACCES', 'EPERM', 'ENOENT']);

/** Without EXCL, Node truncates each new file. ext4 then writes it to the disk at once, and removing it is slow too. */
const COPY_MODE = constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL;

/**
 * Copies every file, ignored ones too, as clones where the file system has them. Links to the originals would be
 * quicker, but a hook that writes through one would change the real project.
 */
export async function copyTree(
  from: string,
  to: string,
  { leaveOut, signal }: { leaveOut: readonly string[]; signal?: AbortSignal },
): Promise<void> {
  const { realPath } = realHost(from, {});
  const linkTarget = (link: string): string => {
    const written = resolve(dirname(link), readlinkSync(link));
    const inside = [written, realPath(link)].find((path) => isWithin(path, [from]));
    return inside ? relative(dirname(link), inside) || '.' : written;
  };
  const pending = [''];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    mkdirSync(join(to, folder), { recursive: true });
    const source = join(from, folder);
    for (const entry of tolerantly(source, () => readdirSync(source, { withFileTypes: true })) ?? []) {
      const name = join(folder, entry.name);
      const path = join(from, name);
      // A nested `.git` has remotes of its own, or points back at the real repository.
      if (entry.name === '.git' || leaveOut.includes(path)) continue;
      if (entry.isDirectory()) pending.push(name);
      else if (entry.isFile()) tolerantly(path, () => copyFileSync(path, join(to, name), COPY_MODE));
      else if (entry.isSymbolicLink()) tolerantly(path, () => symlinkSync(linkTarget(path), join(to, name)));
    }
    await breathe();
    signal?.throwIfAborted();
  }
}

function tolerantly<T>(path: string, act: () => T): T | undefined {
  try {
    return act();
  } catch (error) {
    if (UNREADABLE.has((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw ioError(`copy ${path}`, error);
  }
}
