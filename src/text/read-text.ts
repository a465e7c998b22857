import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { HarnError } from '../errors/harn-error.js';
import { errnoOf, ioError } from '../errors/system-error.js';

/** The limit for a config, `AGENTS.md`, task file, schema or record. */
export const MAX_FILE_BYTES: number = 4 * 1024 * 1024;

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** By byte order mark, or by where the zero byte of an ASCII first character falls. */
export function encodingOf(bytes: Uint8Array): Encoding {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

/** Decodes UTF-8 or UTF-16 and drops the byte order mark. Anything else is refused under `code`, not guessed at. */
export function decodeText(bytes: Uint8Array, name: string, code: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lenient = new TextDecoder(encoding).decode(bytes);
    const line = lenient.slice(0, lenient.indexOf('\ufffd')).split('\n').length;
    throw new HarnError(code, `${name}:${line}: this is not ${encoding.toUpperCase()} text.`, {
      hint: 'Save it as UTF-8.',
    });
  }
}

/** Reads a regular file of bounded size. Gives `undefined` when there is none. */
export async function readBytes(
  path: string,
  maxBytes: number = MAX_FILE_BYTES,
): Promise<Buffer | undefined> {
  try {
    // Without O_NONBLOCK, opening a named pipe waits for ever.
    const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = await file.stat();
      if (!stats.isFile()) {
        throw new HarnError('io', `Cannot read ${path}: it is not a regular file.`, {
          hint: stats.isDirectory() ? 'Name a file.' : 'Save the content to a file, and name that.',
        });
      }
      if (stats.size > maxBytes) {
        throw new HarnError('limit', `${path} is larger than the limit of ${maxBytes / 1024 / 1024} MiB.`);
      }
      return await file.readFile();
    } finally {
      await file.close();
    }
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR') return undefined;
    throw ioError(`read ${path}`, error);
  }
}

/** Reads a text file as people save it. Gives `undefined` when there is none. */
export async function readText(path: string, code: string): Promise<string | undefined> {
  const bytes = await readBytes(path);
  return bytes && decodeText(bytes, path, code);
}
