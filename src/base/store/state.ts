import { existsSync } from 'node:fs';
import { lstat, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { STATE_FOLDER } from '../config/paths.js';
import { ioError } from '../errors/system-error.js';

/** A path under `<root>/.harnery`. Creates nothing. */
export function statePath(root: string, ...parts: string[]): string {
  return join(root, STATE_FOLDER, ...parts);
}

/** Makes a folder under `<root>/.harnery`, which git-ignores all of itself but the config. */
export async function ensureStateFolder(root: string, ...parts: string[]): Promise<string> {
  const folder = statePath(root, ...parts);
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw ioError(`create ${folder}`, error, 'HARN_ROOT');
  });
  const ignore = statePath(root, '.gitignore');
  if (!existsSync(ignore)) await replaceStateFile(ignore, '*\n!/config.jsonc\n');
  return folder;
}

/** Readers see the old content or the new, never a mix. Keeps the file's mode and follows a symbolic link. */
export async function replaceFile(path: string, data: string | Buffer, mode?: number): Promise<void> {
  await writeFileAtomic(path, data, { mode }).catch((error: unknown) => {
    throw ioError(`write ${path}`, error);
  });
}

/** Replaces a file of harn's own. A checkout can put a link in its place, so a link is replaced and not followed. */
export async function replaceStateFile(path: string, data: string, mode?: number): Promise<void> {
  const stats = await lstat(path).catch(() => undefined);
  if (stats?.isSymbolicLink()) await rm(path, { force: true });
  await writeFileAtomic(path, data, { mode }).catch((error: unknown) => {
    throw ioError(`write ${path}`, error, 'HARN_ROOT');
  });
}
