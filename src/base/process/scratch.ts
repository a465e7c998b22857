import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type HarnError, messageOf } from '../errors/harn-error.js';
import { orUndefined } from '../errors/or-undefined.js';
import { ioError } from '../errors/system-error.js';
import { mayBeRunning, signal, trackTree } from './tree.js';

export interface Scratch {
  /** A real path, without symbolic links. */
  path: string;
  remove(): Promise<void>;
}

const FORCE = { recursive: true, force: true, maxRetries: 3 } as const;
const PROBE_BYTES = 16 * 1024 * 1024;
const live = new Set<string>();
let isSwept = false;

/** Containers may share a folder, and a process id means something only within its own. Short, as socket paths must be. */
const CONTAINER = ((statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? 0) % 36 ** 4).toString(
  36,
);
const OWNER = `${CONTAINER}-${process.pid}`;
const OWNED = new RegExp(`^harn-(.+)-${CONTAINER}-(\\d+)-\\w{6}$`);

/** The kind of folder that nothing of the operator's own runs in, so that whatever still uses it can be ended. */
export const LAB_KIND = 'lab';

/** A private folder that is gone after `remove`, or when the process exits, or after `kill -9` with a later run. */
export function createScratch(prefix: string, parent: string = tmpdir()): Scratch {
  let path: string;
  try {
    mkdirSync(parent, { recursive: true });
    path = realpathSync(mkdtempSync(join(parent, `harn-${prefix}-${OWNER}-`)));
  } catch (error) {
    throw ioError(`make a temporary folder in ${parent}`, error, parent === tmpdir() ? 'TMPDIR' : undefined);
  }
  if (!isSwept) removeLeftovers();
  // Added late, so that it runs after the handler that ends the programs which write there.
  if (live.size === 0) process.on('exit', removeAll);
  live.add(path);
  return {
    path,
    async remove() {
      await rm(path, FORCE).catch(() => removeStubborn(path));
      live.delete(path);
      if (live.size === 0) process.off('exit', removeAll);
    },
  };
}

/**
 * Says so if the disk under a scratch folder is why work in it failed. Git may only say that it could not write, and
 * it frees its half-written file, so the test is whether a little more still fits.
 */
export async function faultOfScratch(path: string, thrown: unknown): Promise<HarnError | undefined> {
  if (
    !/ENOSPC|EDQUOT|no space left|quota exceeded|out of diskspace|unable to write|write error/i.test(
      messageOf(thrown),
    )
  )
    return undefined;
  const probe = join(path, 'probe');
  return writeFile(probe, Buffer.alloc(PROBE_BYTES)).then(
    () => undefined,
    (error: unknown) => ioError(`write to the temporary folder ${dirname(path)}`, error, 'TMPDIR'),
  );
}

/**
 * Removes what killed runs left in the temporary folders. A CLI can outlive harn, and without its folder it would fall
 * back to a real shell or to its vendor's endpoint. So a lab's processes are ended first, and any other folder waits.
 */
export function removeLeftovers(): void {
  isSwept = true;
  for (const parent of new Set([tmpdir(), '/tmp', '/var/tmp'])) {
    for (const name of namesIn(parent)) {
      const [, kind, pid] = OWNED.exec(name) ?? [];
      if (!pid || mayBeRunning({ pid: Number(pid) })) continue;
      // Root could remove another user's folder, and end the processes that name it.
      if (orUndefined(() => lstatSync(join(parent, name)).uid) !== process.getuid?.()) continue;
      const users = trackTree({ pid: 0, tag: name })();
      if (users.every((user) => kind === LAB_KIND && signal(user, 'SIGKILL')))
        removeStubborn(join(parent, name));
    }
  }
}

const namesIn = (folder: string): string[] => orUndefined(() => readdirSync(folder)) ?? [];

/** Removes the folders with this prefix, which must be one that only a process now dead has used. */
export function removeAbandoned(prefix: string, parent: string): void {
  for (const name of namesIn(parent))
    if (name.startsWith(`harn-${prefix}-`)) removeStubborn(join(parent, name));
}

function removeAll(): void {
  for (const path of live) removeStubborn(path);
}

/** Some tools, Go's module cache for one, leave folders without write permission. It never throws. */
export function removeStubborn(path: string): void {
  const unlock = (folder: string): void => {
    chmodSync(folder, 0o700);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) unlock(join(folder, entry.name));
    }
  };
  try {
    // Anyone can put a link of that name in a temporary folder.
    if (lstatSync(path).isDirectory()) unlock(path);
    rmSync(path, FORCE);
  } catch {
    // Already gone, or another user's: neither should hide the result of the work.
  }
}
