import { closeSync, fdatasync, ftruncateSync, openSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { HarnError } from '../errors/harn-error.js';
import { ioError } from '../errors/system-error.js';
import { wellFormed } from '../text/json-object.js';
import { redact } from '../text/secrets.js';
import { type ChainHead, type ChainLink, EMPTY_CHAIN, MAX_ENTRY_BYTES } from './chain-reader.js';
import { canonicalJson, digestOf } from './digest.js';
import type { Signature } from './schemas.js';

export interface ChainWriter<Body> {
  /**
   * Writes one entry before it returns, so the entry survives `kill -9`. If it throws, as on a full disk, the
   * log is as it was and can take further entries. A lone surrogate, which RFC 8785 bars, is stored as U+FFFD,
   * and a secret is redacted.
   */
  append(body: Body): Body & ChainLink;
  head(): ChainHead;
  /** Resolves once all entries so far would also survive a power cut. */
  flush(): Promise<void>;
  /** Flushes, and closes the file. */
  close(): Promise<void>;
}

export interface ChainOptions {
  /** Continues a log from the head that `readChain` gave, and drops what lies behind it. Else the file must be new. */
  after?: ChainHead;
  /** Signs every entry, so that a verifier can name the first forged line even when digests were recomputed. */
  sign?: (digest: string) => Signature;
}

/**
 * Opens an append-only JSON Lines log, of which each line is canonical JSON and holds the digest of the line
 * before it. Bodies must leave the fields of `ChainLink` free. The caller sees to it that there is one writer.
 */
export function openChain<Body extends object>(
  path: string,
  { after, sign }: ChainOptions = {},
): ChainWriter<Body> {
  const fault = (error: unknown): HarnError => ioError(`write ${path}`, error, 'HARN_ROOT');
  const attempt = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw fault(error);
    }
  };
  const file = attempt(() => openSync(path, after ? 'a' : 'ax', 0o600));
  let head = after ?? EMPTY_CHAIN;
  let torn = after !== undefined;
  let closing: Promise<void> | undefined;
  const dropTornLine = (): void => {
    if (torn) ftruncateSync(file, head.bytes);
    torn = false;
  };
  const sync = (): Promise<void> =>
    promisify(fdatasync)(file).catch((error: unknown) => {
      throw fault(error);
    });
  attempt(dropTornLine);

  return {
    append(body) {
      if (closing) throw new HarnError('internal', `${path} is closed.`);
      const linked = { ...asStored(body), seq: head.count + 1, prev: head.digest };
      const digest = digestOf(linked);
      const entry = { ...linked, digest, ...(sign && { signature: sign(digest) }) };
      const line = Buffer.from(`${canonicalJson(entry)}\n`);
      if (line.length > MAX_ENTRY_BYTES) throw new HarnError('limit', `An entry of ${path} is over 32 MiB.`);
      attempt(() => {
        dropTornLine();
        torn = true;
        try {
          writeFileSync(file, line);
          torn = false;
        } finally {
          dropTornLine();
        }
      });
      head = { count: entry.seq, digest, bytes: head.bytes + line.length };
      return entry;
    },
    head: () => head,
    flush: () => closing ?? sync(),
    close() {
      closing ??= sync().finally(() => closeSync(file));
      return closing;
    },
  };
}

/** A body as it will be stored. */
export const asStored = <Body>(body: Body): Body => wellFormed(body, redact);
