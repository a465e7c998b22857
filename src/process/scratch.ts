import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ioError } from '../errors/system-error.js';

export interface Scratch {
  /** A real path, without symbolic links. */
  path: string;
  remove(): Promise<void>;
}

const FORCE = { recursive: true, force: true, maxRetries: 3 } as const;
const live = new Set<string>();

/** A private folder that is gone after `remove`, or at the latest when the process exits. */
export function createScratch(prefix: string, parent: string = tmpdir()): Scratch {
  let path: string;
  try {
    mkdirSync(parent, { recursive: true });
    path = realpathSync(mkdtempSync(join(parent, `harn-${prefix}-`)));
  } catch (error) {
    throw ioError(`make a temporary folder in ${parent}`, error);
  }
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

/** Removes the folders with this prefix, which must be one that only a process now dead has used. */
export function removeAbandoned(prefix: string, parent: string): void {
  for (const entry of existsSync(parent) ? readdirSync(parent, { withFileTypes: true }) : []) {
    if (entry.isDirectory() && entry.name.startsWith(`harn-${prefix}-`))
      removeStubborn(join(parent, entry.name));
  }
}

function removeAll(): void {
  for (const path of live) removeStubborn(path);
}

/** Some tools, Go's module cache for one, leave folders without write permission. */
function removeStubborn(path: string): void {
  const unlock = (folder: string): void => {
    chmodSync(folder, 0o700);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) unlock(join(folder, entry.name));
    }
  };
  try {
    unlock(path);
    rmSync(path, FORCE);
  } catch {
    // Already gone, or another user's: neither should hide the result of the work.
  }
}
