import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { HarnError } from '../../base/errors/harn-error.js';
import { ioError } from '../../base/errors/system-error.js';
import type { Environment } from '../../base/process/launch.js';
import { removeAbandoned } from '../../base/process/scratch.js';
import { acquireLock, lockHolder } from '../../base/store/lock.js';
import { allSlots, type ReleaseSlot } from '../../turn/binary/cache/layout.js';
import { readReceipt } from '../../turn/binary/cache/receipt.js';
import { readPins } from './pins.js';
import type { CachedRelease, PruneReport } from './schemas.js';

type Eviction = Omit<PruneReport, 'cache'>;

/** The prefix of a slot's temporary folders. */
export const WORK = 'work';
const DEFAULT_CAP_MB = 5000;

export function cacheCapBytes(env: Environment): number {
  const given = env.HARN_RELEASE_CACHE_MB;
  if (given && !/^\d*\.?\d+$/.test(given)) {
    throw new HarnError('config', `HARN_RELEASE_CACHE_MB must be a number of megabytes, not "${given}".`, {
      hint: `Correct it, or unset it for ${DEFAULT_CAP_MB}.`,
    });
  }
  return Math.round(Number(given || DEFAULT_CAP_MB) * 1e6);
}

/** What the cache holds, of every adapter. */
export function cachedReleases(env: Environment): CachedRelease[] {
  return allSlots(env).filter(isFilled).map(describe);
}

/** Removes the least recently used releases until the cache is within its cap, or only protected ones are left. */
export function trimCache(env: Environment): Promise<Eviction> {
  return evict(allSlots(env), cacheCapBytes(env), env);
}

/** Removes every release, or every release of one adapter, that is neither pinned nor in use. */
export function pruneCache(env: Environment, adapter?: string): Promise<Eviction> {
  const slots = allSlots(env).filter((slot) => adapter === undefined || slot.adapter === adapter);
  return evict(slots, Number.NEGATIVE_INFINITY, env);
}

/** Removes what killed installs have left. */
export async function sweep(slots: readonly ReleaseSlot[]): Promise<void> {
  for (const slot of slots) {
    if (readdirSync(slot.folder).some((name) => name.startsWith(`harn-${WORK}-`)))
      await ifUnlocked(slot, () => removeAbandoned(WORK, slot.folder));
  }
}

async function evict(slots: readonly ReleaseSlot[], capBytes: number, env: Environment): Promise<Eviction> {
  const { removed, kept }: Eviction = { removed: [], kept: [] };
  try {
    await sweep(slots);
    const isPinned = await readPins(env);
    const oldestFirst = slots.filter(isFilled).sort((a, b) => lastUse(a) - lastUse(b));
    let total = oldestFirst.reduce((sum, slot) => sum + describe(slot).bytes, 0);
    for (const slot of oldestFirst) {
      if (total <= capBytes) break;
      const release = describe(slot);
      if (isPinned(slot)) kept.push({ ...release, reason: 'pinned' });
      else if (await ifUnlocked(slot, () => removeUnused(slot))) {
        removed.push(release);
        total -= release.bytes;
      } else kept.push({ ...release, reason: 'in_use' });
    }
  } catch (error) {
    throw ioError('remove cached releases', error);
  }
  return { removed, kept };
}

function removeUnused(slot: ReleaseSlot): boolean {
  if (existsSync(slot.users) && lockHolder(slot.users)) return false;
  // A removal that is cut short does no harm, since a release that lacks a file is never used.
  rmSync(slot.files, { recursive: true, force: true });
  return true;
}

async function ifUnlocked<T>(slot: ReleaseSlot, work: () => T): Promise<T | undefined> {
  if (lockHolder(slot.folder)) return undefined;
  const lock = await acquireLock(slot.folder, 'XDG_CACHE_HOME');
  if ('holder' in lock) return undefined;
  try {
    return work();
  } finally {
    lock.release();
  }
}

const isFilled = ({ files }: ReleaseSlot): boolean => existsSync(files);
const lastUse = ({ users }: ReleaseSlot): number => statSync(users, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function describe({ adapter, version, files }: ReleaseSlot): CachedRelease {
  return { adapter, version, bytes: readReceipt(files)?.bytes ?? 0 };
}
