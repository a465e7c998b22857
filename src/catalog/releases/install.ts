import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ioError } from '../../base/errors/system-error.js';
import { createScratch, removeAbandoned } from '../../base/process/scratch.js';
import { acquireLock, lockHolder } from '../../base/store/lock.js';
import type { Adapter } from '../../sdk/index.js';
import { type HeldRelease, hold, holdCached } from '../../turn/binary/cache/cached.js';
import { allSlots, type ReleaseSlot, slotOf } from '../../turn/binary/cache/layout.js';
import { isIntact, writeReceipt } from '../../turn/binary/cache/receipt.js';
import { type Download, planDownload } from './download.js';
import { cacheCapBytes, sweep, trimCache, WORK } from './eviction.js';
import { type NpmOptions, packageOf } from './npm.js';
import type { CachedRelease } from './schemas.js';
import { unpackRelease } from './unpack.js';

/** An event of an install. `spec` is the package and its version. A release that is cached has no events. */
export type InstallEvent = { spec: string } & (
  | { type: 'waiting'; pid: number }
  | { type: 'changed' }
  | { type: 'deprecated'; reason: string }
  | ({ type: 'downloading' } & Pick<Download, 'bytes' | 'hasMore'>)
  | { type: 'installed'; bytes: number; durationMs: number }
  | { type: 'evicted'; releases: CachedRelease[] }
  | { type: 'failed' }
);

export interface InstallOptions extends NpmOptions {
  onInstall?(event: InstallEvent): void;
}

/** Gives an exact version from the cache, installing it first if need be. `isBrokenRelease` sorts its errors. */
export async function installRelease(
  adapter: Adapter,
  version: string,
  options: InstallOptions,
): Promise<HeldRelease> {
  const { env, onInstall } = options;
  const spec = `${packageOf(adapter).name}@${version}`;
  const cached = await holdCached(adapter, version, env);
  if (cached) return cached;

  // A cap that is not a number is refused before the download, not after it.
  cacheCapBytes(env);
  const download = await planDownload(adapter, version, options);
  if (download.deprecated) onInstall?.({ spec, type: 'deprecated', reason: download.deprecated });
  const slot = slotOf(adapter.profile.id, version, env);
  const held = hold(adapter, slot);
  try {
    mkdirSync(slot.folder, { recursive: true });
    await sweep(allSlots(env));
    const unlock = await waitForSlot(slot, spec, options);
    await fill(slot, adapter, download, options).finally(unlock);
    const { removed } = await trimCache(env);
    if (removed.length > 0) onInstall?.({ spec, type: 'evicted', releases: removed });
    return held;
  } catch (error) {
    held.close();
    onInstall?.({ spec, type: 'failed' });
    options.signal?.throwIfAborted();
    throw ioError(`install ${spec} in ${slot.folder}`, error, 'XDG_CACHE_HOME');
  }
}

async function fill(
  slot: ReleaseSlot,
  adapter: Adapter,
  download: Download,
  options: InstallOptions,
): Promise<void> {
  const { name } = packageOf(adapter);
  const spec = `${name}@${slot.version}`;
  if (isIntact(slot.files, name)) return;
  if (existsSync(slot.files)) {
    options.onInstall?.({ spec, type: 'changed' });
    rmSync(slot.files, { recursive: true, force: true });
  }
  const started = Date.now();
  options.onInstall?.({ spec, type: 'downloading', bytes: download.bytes, hasMore: download.hasMore });
  const work = createScratch(WORK, slot.folder);
  try {
    await unpackRelease(adapter, download, work.path, options);
    const { bytes } = writeReceipt(work.path, name);
    if (!isIntact(slot.files, name)) renameSync(work.path, slot.files);
    options.onInstall?.({ spec, type: 'installed', bytes, durationMs: Date.now() - started });
  } finally {
    await work.remove();
  }
}

/** Takes the slot's lock, and gives the function that frees it. */
async function waitForSlot(
  slot: ReleaseSlot,
  spec: string,
  { signal, onInstall }: InstallOptions,
): Promise<() => void> {
  for (let told = false; ; told = true) {
    const lock = await acquireLock(slot.folder, 'XDG_CACHE_HOME');
    if ('release' in lock) {
      removeAbandoned(WORK, slot.folder);
      return lock.release;
    }
    // A process on another host may be long dead. The lock only saves a second download, so this one goes ahead.
    if (lock.holder.remote) return () => {};
    if (!told) onInstall?.({ spec, type: 'waiting', pid: lock.holder.pid });
    while (lockHolder(slot.folder)?.remote === false) await sleep(100, undefined, { signal });
  }
}
