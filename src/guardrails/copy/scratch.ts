import { readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { isWithin } from '../../adapter-kit/paths.js';
import { createScratch, removeAbandoned, type Scratch } from '../../process/scratch.js';
import { mayBeRunning } from '../../process/tree.js';

/** A sandbox may write all of `/tmp`, so a decoy there would pass for unprotected. */
export const isOpenToSandboxes = (path: string): boolean => isWithin(path, ['/tmp', '/private/tmp']);

/** The folder of one run. It also removes those of runs that were killed, which hold the project's ignored files. */
export function createRunScratch(): Scratch {
  // Containers may share the folder, and a process id means something only within its own.
  const prefix = `test-${statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? 0}`;
  const create = (parent: string): Scratch => createScratch(`${prefix}-${process.pid}`, parent);
  let scratch: Scratch;
  try {
    scratch = create(isOpenToSandboxes(tmpdir()) ? '/var/tmp' : tmpdir());
  } catch {
    scratch = create(tmpdir());
  }
  const parent = dirname(scratch.path);
  for (const name of readdirSync(parent)) {
    const pid = Number(new RegExp(`^harn-${prefix}-(\\d+)-\\w{6}$`).exec(name)?.[1]);
    if (pid && pid !== process.pid && !mayBeRunning({ pid })) removeAbandoned(`${prefix}-${pid}`, parent);
  }
  return scratch;
}
