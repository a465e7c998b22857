import { constants, copyFileSync, mkdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { run } from '../../base/process/run.js';
import { type WalkOptions, walk } from './walk.js';

/** Without EXCL, Node truncates each new file. ext4 then writes it to the disk at once, and removing it is slow too. */
const COPY_MODE = constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL;

/** Node fills in the holes of a sparse file, and cannot be stopped while it copies. So the system's `cp` takes these. */
const isBulky = ({ size, blocks }: { size: number; blocks: number }): boolean =>
  size > 64 * 2 ** 20 || size - blocks * 512 > 2 ** 20;
const CP_FLAGS = process.platform === 'linux' ? ['--reflink=auto', '--sparse=auto'] : ['-c'];

export interface CopyOptions extends WalkOptions {
  /** What the copy of a link is to hold. Default: the same. */
  relink?(link: string): string;
  onFile?(copy: string): void;
}

/**
 * Copies every file, ignored ones too, as clones where the file system has them. Links to the originals would be
 * quicker, but a hook that writes through one would change the real project.
 */
export function copyTree(from: string, to: string, options: CopyOptions): Promise<void> {
  const { signal, relink = readlinkSync, onFile } = options;
  return walk(from, options, async (path, stats) => {
    const copy = to + path.slice(from.length);
    if (stats.isDirectory()) mkdirSync(copy, { recursive: true });
    else if (stats.isSymbolicLink()) symlinkSync(relink(path), copy);
    if (!stats.isFile()) return;
    if (!isBulky(stats)) copyFileSync(path, copy, COPY_MODE);
    // Where it fails, Node's copy either works or gives the cause as a code.
    else if (
      (await run('/bin/cp', [...CP_FLAGS, '--', path, copy], { env: {}, signal })).exitCode !== 0 &&
      !signal?.aborted
    )
      copyFileSync(path, copy);
    onFile?.(copy);
  });
}
