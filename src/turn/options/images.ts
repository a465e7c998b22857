import { resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { readBytes } from '../../base/text/read-text.js';
import type { Image } from '../../sdk/index.js';

export const MAX_IMAGE_BYTES: number = 20 * 1024 * 1024;

const SIGNATURES: [string, RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF.{4}WEBP/s],
];

/** Checked here, because a vendor given a bad image tells only the model and exits 0. */
export async function readImage(file: string): Promise<Image> {
  const path = resolve(file);
  const bytes = await readBytes(path, MAX_IMAGE_BYTES);
  if (!bytes) throw new HarnError('usage', `The image ${path} does not exist.`, { hint: 'Check the path.' });
  const mediaType = SIGNATURES.find(([, start]) => start.test(bytes.toString('latin1', 0, 12)))?.[0];
  if (!mediaType) {
    throw new HarnError('usage', `${path} is not a PNG, JPEG, GIF or WebP image.`, {
      hint: 'Convert it to one.',
    });
  }
  return { path, mediaType, base64: bytes.toString('base64') };
}
