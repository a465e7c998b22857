import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { orUndefined } from '../errors/or-undefined.js';

/** A running process. Zombies are left out: where process 1 is slow to reap, they linger. */
export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** Comparable on one host. With the id, it tells a process from a later one that reuses the id. */
  startTime: number;
  /** Where the table comes from `ps`: its command line and environment, which are read in the same call. */
  environment?: string;
}

const HAS_PROCFS = process.platform === 'linux';

/** Empty where the table cannot be read, as where a sandbox refuses `ps`. So nothing here shows that a process is dead. */
export function listProcesses(): ProcessEntry[] {
  if (!HAS_PROCFS) return fromPs(['-A', '-wwE']);
  return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) && fromProcfs(Number(name))) || []);
}

export function findProcess(pid: number): ProcessEntry | undefined {
  return HAS_PROCFS ? fromProcfs(pid) : fromPs(['-p', String(pid)])[0];
}

export const canReadTable = (): boolean => findProcess(process.pid) !== undefined;

/** Whether the environment that a process was started with holds `text`. */
export function environmentHolds({ pid, environment }: ProcessEntry, text: string): boolean {
  if (environment !== undefined) return environment.includes(text);
  return orUndefined(() => readFileSync(`/proc/${pid}/environ`).includes(text)) ?? false;
}

function fromProcfs(pid: number): ProcessEntry | undefined {
  const stat = orUndefined(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  if (stat === undefined) return undefined;
  // The command name, in parentheses, may itself hold spaces and parentheses.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (fields[0] === 'Z' || fields[0] === 'X') return undefined;
  return { pid, parent: Number(fields[1]), group: Number(fields[2]), startTime: Number(fields[19]) };
}

function fromPs(selection: string[]): ProcessEntry[] {
  return ps([...selection, '-o', 'pid=,ppid=,pgid=,stat=,lstart=,command='])
    .split('\n')
    .flatMap((line) => {
      const [pid, parent, group, state, ...rest] = line.trim().split(/\s+/);
      // The start time is five words.
      const [startTime, environment] = [Date.parse(`${rest.splice(0, 5).join(' ')} UTC`), rest.join(' ')];
      if (!/^\d+$/.test(`${pid}${parent}${group}`) || Number.isNaN(startTime) || state?.startsWith('Z'))
        return [];
      return { pid: Number(pid), parent: Number(parent), group: Number(group), startTime, environment };
    });
}

function ps(args: string[]): string {
  try {
    return execFileSync('/bin/ps', args, {
      encoding: 'utf8',
      env: { LC_ALL: 'C', TZ: 'UTC' },
      stdio: 'pipe',
      maxBuffer: 256 * 1024 * 1024,
    });
  } catch {
    return '';
  }
}
