import { readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { createScratch, removeAbandoned, type Scratch } from './scratch.js';
import { environmentHolds, listProcesses } from './table.js';
import { mayBeRunning } from './tree.js';

/**
 * A scratch folder that is named after this process, in `preferred` if that can be written. Those of the same kind that
 * a killed process left there are removed.
 */
export function createOwnedScratch(kind: string, preferred: string): Scratch {
  // Containers may share the folder, and a process id means something only within its own.
  const prefix = `${kind}-${statSync('/proc/self/ns/pid', { throwIfNoEntry: false })?.ino ?? 0}`;
  const create = (parent: string): Scratch => createScratch(`${prefix}-${process.pid}`, parent);
  let scratch: Scratch;
  try {
    scratch = create(preferred);
  } catch {
    scratch = create(tmpdir());
  }
  const parent = dirname(scratch.path);
  for (const name of readdirSync(parent)) {
    const pid = Number(new RegExp(`^harn-${prefix}-(\\d+)-\\w{6}$`).exec(name)?.[1]);
    if (pid && !mayBeRunning({ pid }) && !isInUse(name)) removeAbandoned(`${prefix}-${pid}`, parent);
  }
  return scratch;
}

/** A CLI can outlive harn. Without its folder, it would fall back to a real shell or to its vendor's endpoint. */
const isInUse = (name: string): boolean => listProcesses().some((entry) => environmentHolds(entry, name));
