import { setTimeout as sleep } from 'node:timers/promises';
import { orUndefined } from '../errors/or-undefined.js';
import { errnoOf } from '../errors/system-error.js';
import { canReadTable, environmentHolds, findProcess, listProcesses } from './table.js';

type Variables = Readonly<Record<string, string | undefined>>;

/** Lists the tags of every launch that a process descends from, so a nested harn stays findable too. */
export const TAG_VARIABLE = 'HARN_PROCESS_TAGS';

/** An environment that marks whatever is started with it, and keeps the marks that it had. */
export function withTag(env: Variables, tag: string): Variables {
  return { ...env, [TAG_VARIABLE]: [env[TAG_VARIABLE], tag].filter(Boolean).join(',') };
}

/** Names a launched program and all that it starts. Safe to store: a reused process id does not match it. */
export interface ProcessIdentity {
  pid: number;
  /** Absent when the program had ended before it could be read. */
  startTime?: number;
  tag: string;
}

/** The signals by which a person or a supervisor asks harn to end. */
export const ENDING_SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'] as const;

const GRACE_MS = 1000;
const POLL_MS = 15;

/**
 * False only if this very process is known to have ended. Without a start time, or where the table does not show the
 * process, a later one with its id counts too.
 */
export function mayBeRunning({ pid, startTime }: { pid: number; startTime?: number }): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errnoOf(error) === 'ESRCH') return false;
    // Another user's process, which the table may hide.
    if (!findProcess(pid)) return true;
  }
  const entry = findProcess(pid);
  return entry ? !startTime || entry.startTime === startTime : !canReadTable();
}

/**
 * Follows what a launch has started. A process counts if it carries the launch's tag in its environment, or
 * shares a group with or descends from one that counts. Once seen, it stays known after its parent is gone.
 */
export function trackTree(root: ProcessIdentity): () => number[] {
  const known = new Map<number, number | undefined>([[root.pid, root.startTime]]);
  return () => {
    const young = listProcesses().filter(
      ({ pid, startTime }) => pid !== process.pid && startTime >= (root.startTime ?? 0),
    );
    const members = new Set<number>();
    for (const entry of young) {
      if (known.get(entry.pid) === entry.startTime || environmentHolds(entry, root.tag))
        members.add(entry.pid);
    }
    for (let size = -1; size !== members.size; ) {
      size = members.size;
      for (const { pid, parent, group, startTime } of young) {
        if (members.has(parent) || members.has(group)) members.add(pid);
        if (members.has(pid)) known.set(pid, startTime);
      }
    }
    return [...members];
  };
}

/** Ends all that a launch started, also in sessions of their own. Resolves to whether anything was running. */
export function endTree(root: ProcessIdentity): Promise<boolean> {
  return endAll(trackTree(root));
}

/** Ends a process group whose leader has just been reaped. Costs one system call when it is empty. */
export async function endGroup(group: number): Promise<boolean> {
  if (!signal(-group, 0)) return false;
  return endAll(() => {
    const table = listProcesses();
    if (table.length === 0) return signal(-group, 0) ? [-group] : [];
    return table.flatMap((entry) => (entry.group === group ? entry.pid : []));
  });
}

/** SIGTERM once, then SIGKILL for whatever outlasts the grace period. A negative id is a group. */
export async function endAll(find: () => number[], graceMs = GRACE_MS): Promise<boolean> {
  const killAt = Date.now() + graceMs;
  const asked = new Set<number>();
  // A process in uninterruptible sleep, or another user's, cannot be ended: give up in the end.
  for (let pids = find(); pids.length > 0 && Date.now() < killAt + 5 * GRACE_MS; pids = find()) {
    for (const pid of pids) {
      if (Date.now() >= killAt) signal(pid, 'SIGKILL');
      else if (!asked.has(pid)) signal(pid, 'SIGTERM');
      asked.add(pid);
    }
    await sleep(POLL_MS);
  }
  return asked.size > 0;
}

export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  return orUndefined(() => process.kill(pid, name)) ?? false;
}
