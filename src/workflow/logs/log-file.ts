import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BlobRef } from '../../base/store/blobs.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { redact } from '../../base/text/secrets.js';
import type { RunFolder } from '../run-folder.js';
import { clipEntry } from './clip.js';
import type { LogBody } from './schemas.js';

export const MAX_LOG_BYTES: number = 2 * 1024 * 1024;
/** What a log that outgrows its limit keeps of its start, and again of its end. */
const KEPT_BYTES = MAX_LOG_BYTES / 4;
/** How long an entry may wait to be written. So a short agent costs one write, and a flood few. */
const WRITE_DELAY_MS = 100;

export const logsFolder = ({ path }: RunFolder): string => join(path, 'logs');

export const logPath = (folder: RunFolder, call: number, attempt: number): string =>
  join(logsFolder(folder), `${call}-${attempt}.jsonl`);

export interface LogFile {
  add(body: LogBody): void;
  /** Entries wait for this, since an attempt has no number until its process has started. */
  open(path: string): void;
  /** Writes what is left, and names the whole content. Throws if a write has failed. */
  close(): BlobRef | undefined;
}

interface Line {
  seq: number;
  at: string;
  data: Buffer;
  /** What was cut from it, which a gap must count too. */
  leftOut: number;
}

/**
 * A log of JSON Lines that never passes its limit. When it would, one `gap` entry takes the place of its middle, so
 * that the latest entries are on disk for whoever follows it, and after a crash.
 */
export function createLogFile(): LogFile {
  let lines: Line[] = [];
  let [count, bytes, written] = [0, 0, 0];
  const gap = { entries: 0, bytes: 0 };
  let path: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  let failure: unknown;

  const lineOf = (seq: number, at: string, body: LogBody): Line => {
    const data = Buffer.from(`${redact(JSON.stringify({ seq, at, ...body }))}\n`);
    return { seq, at, data, leftOut: body.leftOut ?? 0 };
  };
  const contentOf = (some: Line[]): Buffer => Buffer.concat(some.map(({ data }) => data));

  const dropMiddle = (): void => {
    const start = lines.slice(0, countFilling(lines));
    const end = lines.slice(-countFilling(lines.toReversed()));
    // After an earlier cut, the first line of the middle is that cut's gap.
    const dropped = lines.slice(start.length + Math.sign(gap.entries), -end.length);
    const last = dropped.at(-1);
    if (!last) return;
    gap.entries += dropped.length;
    gap.bytes += dropped.reduce((sum, { data, leftOut }) => sum + data.length + leftOut, 0);
    lines = [...start, lineOf(last.seq, last.at, { type: 'gap', ...gap }), ...end];
    [bytes, written] = [sizeOf(lines), 0];
  };

  const write = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (!path || failure || written === lines.length) return;
    try {
      if (written > 0) appendFileSync(path, contentOf(lines.slice(written)), { mode: 0o600 });
      else if (gap.entries > 0) replace(path, contentOf(lines));
      else create(path, contentOf(lines));
      written = lines.length;
    } catch (error) {
      failure = error;
    }
  };

  return {
    add(body) {
      const line = lineOf(++count, new Date().toISOString(), clipEntry(body));
      lines.push(line);
      bytes += line.data.length;
      if (bytes > MAX_LOG_BYTES) dropMiddle();
      timer ??= setTimeout(write, WRITE_DELAY_MS);
    },
    open(given) {
      path = given;
      timer ??= setTimeout(write, WRITE_DELAY_MS);
    },
    close() {
      write();
      if (failure) throw failure;
      return path === undefined ? undefined : { digest: digestOfBytes(contentOf(lines)), bytes };
    },
  };
}

const sizeOf = (lines: Line[]): number => lines.reduce((sum, { data }) => sum + data.length, 0);

/** How many of these lines it takes to fill what is kept. */
function countFilling(lines: Line[]): number {
  let bytes = 0;
  const last = lines.findIndex(({ data }) => {
    bytes += data.length;
    return bytes >= KEPT_BYTES;
  });
  return last + 1;
}

function create(path: string, content: Buffer): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, content, { flag: 'wx', mode: 0o600 });
}

/** Not `replaceFile`, which would wait for the disk ten times a second while an agent floods. */
function replace(path: string, content: Buffer): void {
  create(`${path}.next`, content);
  renameSync(`${path}.next`, path);
}
