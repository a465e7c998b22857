import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { ioError, isMissing } from '../errors/system-error.js';
import { readBytes } from '../text/read-text.js';
import { digestOfBytes } from './digest.js';
import { digestSchema } from './schemas.js';

export const blobRefSchema = z.object({ digest: digestSchema, bytes: z.int().nonnegative() });

/** Names content that is too large for a line of a log. */
export type BlobRef = z.infer<typeof blobRefSchema>;

export interface BlobWriter {
  /** Never rejects, so it can be a process's sink: a failure is thrown by `finish`. Await it for back-pressure. */
  write(chunk: Uint8Array): Promise<void>;
  /** Puts the content on disk under its digest. On a failure nothing is left. */
  finish(): Promise<BlobRef>;
}

export function blobPath(folder: string, { digest }: BlobRef): string {
  return join(folder, digestSchema.parse(digest).replace(':', '-'));
}

/** Streams content into `folder`, which is made if need be. `onFailure` hears of a full disk at once. */
export function createBlobWriter(folder: string, onFailure?: () => void): BlobWriter {
  const draft = join(folder, `draft-${randomUUID()}`);
  const hash = createHash('sha256');
  let bytes = 0;
  const opening = mkdir(folder, { recursive: true }).then(() => open(draft, 'wx', 0o600));
  let queue: Promise<unknown> = opening;
  const settled = (): Promise<void> => queue.then(() => {}, onFailure ?? (() => {}));
  void settled();
  return {
    write(chunk) {
      hash.update(chunk);
      bytes += chunk.length;
      queue = queue.then(async () => (await opening).writeFile(chunk));
      return settled();
    },
    async finish() {
      const ref = { digest: `sha256:${hash.digest('hex')}`, bytes };
      try {
        const file = await opening;
        await queue.then(() => file.datasync()).finally(() => file.close());
        await rename(draft, blobPath(folder, ref));
        return ref;
      } catch (error) {
        await rm(draft, { force: true }).catch(() => {});
        throw ioError(`write to ${folder}`, error, 'HARN_ROOT');
      }
    },
  };
}

export async function putBlob(folder: string, content: string | Uint8Array): Promise<BlobRef> {
  const writer = createBlobWriter(folder);
  await writer.write(typeof content === 'string' ? Buffer.from(content) : content);
  return writer.finish();
}

/** The whole content, or `undefined` when it is missing or was changed. */
export async function readBlob(folder: string, ref: BlobRef): Promise<Buffer | undefined> {
  const content = await readBytes(blobPath(folder, ref), Number.POSITIVE_INFINITY);
  return content && digestOfBytes(content) === ref.digest ? content : undefined;
}

/** Checks content of any size without holding it. */
export async function checkBlob(folder: string, ref: BlobRef): Promise<'intact' | 'missing' | 'changed'> {
  const path = blobPath(folder, ref);
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size !== ref.bytes) return 'changed';
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return `sha256:${hash.digest('hex')}` === ref.digest ? 'intact' : 'changed';
  } catch (error) {
    if (isMissing(error)) return 'missing';
    throw ioError(`read ${path}`, error);
  }
}
