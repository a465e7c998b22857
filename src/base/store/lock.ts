import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { orUndefined } from '../errors/or-undefined.js';
import { errnoOf, ioError } from '../errors/system-error.js';
import { findProcess } from '../process/table.js';
import { mayBeRunning } from '../process/tree.js';
import { digestOfBytes } from './digest.js';

export interface LockHolder {
  pid: number;
  /** 0 where the host did not tell. */
  startTime: number;
  /** Its claim, a file that is empty until someone asks the holder to leave. */
  path: string;
  /** It is on another host, so nothing here can tell whether it still runs. */
  remote: boolean;
}

export interface HeldLock {
  release(): void;
  isAskedToLeave(): boolean;
}

export type Lock = HeldLock | { holder: LockHolder };

/** Host, process id, start time and a nonce. The name says it all, so no claim is ever seen half written. */
const CLAIM = /^lock-(\w+)-(\d+)-(\d+)-\w+$/;
const TRIES = 8;

const thisHost = (): string => digestOfBytes(hostname()).slice(-8);

/**
 * Takes a folder for this process. Each contender adds a claim of its own and then looks for others, so two can
 * never both win. Nobody replaces a dead process's claim, which is where a single lock file has its race.
 * `movedBy` is the variable that moves the folder.
 */
export async function acquireLock(folder: string, movedBy: string): Promise<Lock> {
  const own = newClaim(folder);
  const release = (): void => rmSync(own, { force: true });
  try {
    for (let tries = 1; ; tries++) {
      writeFileSync(own, '', { flag: 'wx' });
      const others = claimsOn(folder).filter(({ path }) => path !== own);
      const holder = others.find(mayBeAlive);
      if (!holder) {
        for (const { path } of others) rmSync(path, { force: true });
        return { release, isAskedToLeave: () => isMarked(own) };
      }
      release();
      if (tries === TRIES) return { holder };
      // The other may be a contender that has stepped back too.
      await sleep(5 + Math.random() * 30);
    }
  } catch (error) {
    throw ioError(`lock ${folder}`, error, movedBy);
  }
}

/** Makes this process one of any number of holders of a folder, and gives the function that undoes it. */
export function addClaim(folder: string): () => void {
  const own = newClaim(folder);
  writeFileSync(own, '', { flag: 'wx' });
  return () => rmSync(own, { force: true });
}

function newClaim(folder: string): string {
  const startTime = findProcess(process.pid)?.startTime ?? 0;
  return join(folder, `lock-${thisHost()}-${process.pid}-${startTime}-${randomBytes(4).toString('hex')}`);
}

/** Who holds a folder now. Changes nothing. */
export function lockHolder(folder: string): LockHolder | undefined {
  return claimsOn(folder).find(mayBeAlive);
}

/** The request is in the holder's own claim, so it can reach no other process, and goes with the claim. */
export function askToLeave({ path }: LockHolder): void {
  try {
    writeFileSync(path, 'leave\n', { flag: 'r+' });
  } catch (error) {
    if (errnoOf(error) !== 'ENOENT') throw ioError(`write ${path}`, error, 'HARN_ROOT');
  }
}

const isMarked = (claim: string): boolean => Boolean(orUndefined(() => statSync(claim).size));

const mayBeAlive = (claim: LockHolder): boolean => claim.remote || mayBeRunning(claim);

function claimsOn(folder: string): LockHolder[] {
  return readdirSync(folder).flatMap((name) => {
    const [, host, pid, startTime] = CLAIM.exec(name) ?? [];
    if (!host) return [];
    const path = join(folder, name);
    return { pid: Number(pid), startTime: Number(startTime), path, remote: host !== thisHost() };
  });
}
