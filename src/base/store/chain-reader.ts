import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import * as z from 'zod';
import { HarnError } from '../errors/harn-error.js';
import { errnoOf, ioError } from '../errors/system-error.js';
import { canonicalJson, digestOf } from './digest.js';
import { digestSchema, signatureSchema } from './schemas.js';

export const MAX_ENTRY_BYTES: number = 32 * 1024 * 1024;

export const chainLinkSchema = z.object({
  seq: z.int().describe('The number of this line, from 1.'),
  prev: digestSchema.nullable().describe('The digest of the entry before this one.'),
  digest: digestSchema.describe('Of the canonical JSON of this entry, without `digest` and `signature`.'),
  signature: signatureSchema.optional(),
});

export type ChainLink = z.infer<typeof chainLinkSchema>;

export type ChainEntry = ChainLink & Record<string, unknown>;

/** The end of the sound part of a log. */
export interface ChainHead {
  count: number;
  /** Of the last entry, and so of the whole log. */
  digest: string | null;
  bytes: number;
}

export const EMPTY_CHAIN: ChainHead = { count: 0, digest: null, bytes: 0 };

/** `torn` is a last line without its newline, as a crash leaves it. Any other fault is `broken`. */
export type ChainEnd =
  | { status: 'intact'; head: ChainHead }
  | { status: 'torn' | 'broken'; head: ChainHead; line: number; reason: string };

/**
 * Hands each sound entry to `visit`, holding one line at a time. `visit` may return a reason to break the chain at
 * that entry. Anyone can recompute digests or drop whole last lines: only a signature rules that out.
 */
export async function readChain(
  path: string,
  visit: (entry: ChainEntry) => unknown = () => {},
  after: ChainHead = EMPTY_CHAIN,
): Promise<ChainEnd> {
  let head = after;
  const fault = (status: 'torn' | 'broken', reason: string): ChainEnd => ({
    status,
    head,
    line: head.count + 1,
    reason,
  });
  try {
    if (!(await stat(path)).isFile())
      throw new HarnError('io', `Cannot read ${path}: it is not a regular file.`);
    for await (const line of linesOf(path, after.bytes)) {
      if (line.length > MAX_ENTRY_BYTES) return fault('broken', 'the line is longer than 32 MiB');
      if (line.at(-1) !== NEWLINE) return fault('torn', 'the line is cut off');
      const entry = parseEntry(line, head);
      if (typeof entry === 'string') return fault('broken', entry);
      const refusal = await visit(entry);
      if (typeof refusal === 'string') return fault('broken', refusal);
      head = { count: entry.seq, digest: entry.digest, bytes: head.bytes + line.length };
    }
  } catch (error) {
    throw errnoOf(error) ? ioError(`read ${path}`, error) : error;
  }
  return { status: 'intact', head };
}

const NEWLINE = 10;

/** Raw lines with their newlines, since every byte counts. Stops at a line that passes the limit. */
async function* linesOf(path: string, offset: number): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let held = 0;
  for await (const chunk of createReadStream(path, { start: offset }) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...parts, chunk.subarray(start, end + 1)]);
      [parts, held, start] = [[], 0, end + 1];
    }
    parts.push(chunk.subarray(start));
    held += chunk.length - start;
    if (held > MAX_ENTRY_BYTES) break;
  }
  if (held > 0) yield Buffer.concat(parts);
}

/** The entry, or why the line is not the one that follows `head`. */
function parseEntry(line: Buffer, head: ChainHead): ChainEntry | string {
  let entry: ChainEntry;
  try {
    entry = JSON.parse(line.toString('utf8'));
    chainLinkSchema.parse(entry);
    // One spelling only: a repeated key or an invalid byte would show a reader what the digest does not cover.
    if (!line.equals(Buffer.from(`${canonicalJson(entry)}\n`))) return 'the entry was edited or reformatted';
  } catch {
    return 'the line is not an entry';
  }
  const { digest, signature: _, ...linked } = entry;
  if (digestOf(linked) !== digest) return 'the entry was edited: it does not match its digest';
  if (entry.seq !== head.count + 1)
    return `entry ${entry.seq} stands here: entries were removed, added or reordered`;
  return entry.prev === head.digest ? entry : 'the entry does not follow from the one before it';
}
