import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from '../../../base/process/launch.js';
import { addClaim, lockHolder } from '../../../base/store/lock.js';
import type { Adapter } from '../../../sdk/index.js';
import { LAUNCHER_FOLDER, type ReleaseSlot, slotOf } from './layout.js';
import { isIntact } from './receipt.js';

/** A release in the cache, which is not evicted until `close` is called or the process ends. */
export interface HeldRelease {
  version: string;
  binary: string;
  /** Holds the binary and nothing else, to go first on a PATH. */
  pathFolder: string;
  close(): void;
}

const claims = new Map<string, { count: number; remove(): void }>();

/** The cached release, unless it is absent or has been changed. Nothing is downloaded. */
export async function holdCached(
  adapter: Adapter,
  version: string,
  env: Environment,
): Promise<HeldRelease | undefined> {
  const slot = slotOf(adapter.profile.id, version, env);
  if (!adapter.npmPackage || !existsSync(slot.files)) return undefined;
  const held = hold(adapter, slot);
  // An eviction takes the lock and then looks for users. This does the reverse, so one always sees the other.
  while (existsSync(slot.files) && lockHolder(slot.folder)?.remote === false) await sleep(20);
  if (isIntact(slot.files, adapter.npmPackage.name)) return held;
  held.close();
  return undefined;
}

export function hold({ profile }: Adapter, slot: ReleaseSlot): HeldRelease {
  const claim = claims.get(slot.users) ?? { count: 0, remove: claimUse(slot) };
  if (claims.size === 0) process.on('exit', removeClaims);
  claims.set(slot.users, claim);
  claim.count++;
  let closed = false;
  const close = (): void => {
    if (closed) return;
    closed = true;
    if (--claim.count > 0) return;
    claim.remove();
    claims.delete(slot.users);
    if (claims.size === 0) process.off('exit', removeClaims);
  };
  const pathFolder = join(slot.files, LAUNCHER_FOLDER);
  return { version: slot.version, binary: join(pathFolder, profile.binary), pathFolder, close };
}

function claimUse({ users }: ReleaseSlot): () => void {
  try {
    mkdirSync(users, { recursive: true });
    return addClaim(users);
  } catch {
    // A cache that cannot be written to can still be used.
    return () => {};
  }
}

function removeClaims(): void {
  for (const { remove } of claims.values()) remove();
}
