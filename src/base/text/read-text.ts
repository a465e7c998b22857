import { constants, createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { HarnError } from '../errors/harn-error.js';
import { orUndefined } from '../errors/or-undefined.js';
import { ioError, isMissing } from '../errors/system-error.js';

/** The limit for a config, `AGENTS.md`, task file, schema or record. */
export const MAX_FILE_BYTES: number = 4 * 1024 * 1024;

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** By byte order mark. A file without one is UTF-8. */
export function encodingOf([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** What a byte order mark says, if there is one. */
export function markOf(bytes: Buffer): 'utf-8' | 'utf-16' | undefined {
  if (encodingOf(bytes) !== 'utf-8') return 'utf-16';
  return bytes.toString('utf8', 0, 3) === '\ufeff' ? 'utf-8' : undefined;
}

/** Decodes text and drops its byte order mark. What is no text is refused under `code`. */
export function decodeText(bytes: Uint8Array, name: string, code: string): string {
  const encoding = encodingOf(bytes);
  const refuse = (before: string): HarnError =>
    new HarnError(code, `${name}:${before.split('\n').length}: this is not ${encoding.toUpperCase()} text.`, {
      hint: 'Save it as UTF-8.',
    });
  const text = orUndefined(() => new TextDecoder(encoding, { fatal: true }).decode(bytes));
  if (text === undefined) throw refuse(new TextDecoder(encoding).decode(bytes).split('\ufffd', 1).join());
  // UTF-16 without a mark is valid UTF-8 with many zeros, in which a reader would find nothing and say nothing.
  if (text.includes('\0')) throw refuse(text.slice(0, text.indexOf('\0')));
  return text;
}

/** Adds no byte order mark. */
export function encodeText(text: string, encoding: Encoding): Buffer {
  const bytes = Buffer.from(text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** Changes the text in a file's bytes, and keeps its encoding and its byte order mark. */
export function editText(bytes: Buffer, name: string, edit: (text: string) => string): Buffer {
  const [text, encoding] = [decodeText(bytes, name, 'config'), encodingOf(bytes)];
  const mark = bytes.subarray(0, bytes.length - encodeText(text, encoding).length);
  return Buffer.concat([mark, encodeText(edit(text), encoding)]);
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
      if (stats.size > maxBytes) throw tooLarge(path, maxBytes);
      return await file.readFile();
    } finally {
      await file.close();
    }
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw ioError(`read ${path}`, error);
  }
}

const tooLarge = (path: string, maxBytes: number): HarnError =>
  new HarnError('limit', `${path} is larger than the limit of ${maxBytes / 1024 / 1024} MiB.`);

/** Reads a file that the operator named, which may also be a pipe, as with `<(…)`. */
export async function readNamedBytes(
  path: string,
  maxBytes: number = MAX_FILE_BYTES,
): Promise<Buffer | undefined> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFIFO()) return readBytes(path, maxBytes);
  const bytes = await buffer(createReadStream(path, { end: maxBytes }));
  if (bytes.length > maxBytes) throw tooLarge(path, maxBytes);
  return bytes;
}

/** Reads a text file as people save it. Gives `undefined` when there is none. */
export async function readText(path: string, code: string, read = readBytes): Promise<string | undefined> {
  const bytes = await read(path);
  return bytes && decodeText(bytes, path, code);
}
