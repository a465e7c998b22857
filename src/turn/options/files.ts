import { readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isFolder } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { isObject } from '../../base/text/json-object.js';
import { parseJsonc } from '../../base/text/jsonc.js';
import { readNamedBytes, readText } from '../../base/text/read-text.js';

/** The real path, since that is what sandboxes compare. */
export function realFolder(path: string, role: string): string {
  if (isFolder(path)) return realpathSync.native(path);
  throw new HarnError('usage', `The ${role} ${resolve(path)} is not a folder.`, { hint: 'Check the path.' });
}

export async function readOptionFile(path: string, role: string): Promise<string> {
  const text = await readText(path, 'usage', readNamedBytes);
  if (text !== undefined) return text;
  throw new HarnError('usage', `The ${role} ${path} does not exist.`, { hint: 'Check the path.' });
}

export async function readJsonObject(
  path: string,
  role: string,
  start: string,
): Promise<Record<string, unknown>> {
  const { value } = parseJsonc(await readOptionFile(path, role), path, 'usage');
  if (isObject(value)) return value;
  throw new HarnError('usage', `The ${role} ${path} does not hold a JSON object.`, {
    hint: `Start it with ${start}`,
  });
}

/** The turn says what is wrong with a file that this passes over. */
export function fileDigest(path: string, maxBytes: number): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= maxBytes ? digestOfBytes(readFileSync(path)) : path;
}
