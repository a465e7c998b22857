import { tmpdir } from 'node:os';
import { isWithin } from '../../adapter-kit/paths.js';
import { createOwnedScratch } from '../../process/owned-scratch.js';
import type { Scratch } from '../../process/scratch.js';
import { swept } from '../../process/swept-scratch.js';

/** A sandbox may write all of `/tmp`, so a decoy there would pass for unprotected. */
export const isOpenToSandboxes = (path: string): boolean => isWithin(path, ['/tmp', '/private/tmp']);

export const createRunScratch = (): Scratch =>
  swept(createOwnedScratch('test', isOpenToSandboxes(tmpdir()) ? '/var/tmp' : tmpdir()));
