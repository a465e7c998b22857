import { lstat, mkdir, readFile, readlink, rm, symlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { HarnError } from '../base/errors/harn-error.js';
import { ioError } from '../base/errors/system-error.js';
import { upwards } from '../base/paths.js';
import { replaceFile } from '../base/store/state.js';
import { type PlannedChange, removeIfEmpty } from './step.js';

type Content =
  { is: 'absent' | 'other' } | { is: 'link'; target: string } | { is: 'file'; bytes: Buffer; mode: number };

/** Applies the steps. If one fails, every file that they touch is put back as it was. */
export async function applyAll(steps: readonly PlannedChange[]): Promise<void> {
  const files = steps.flatMap((step) => step.touches ?? []);
  const before = new Map<string, Content>();
  // From the deepest path up, so that a folder that was made for a file is empty when its turn comes.
  for (const path of [...new Set(files.flatMap((file) => upwards(file)))].sort().reverse()) {
    const content = await contentOf(path);
    if (files.includes(path) || content.is === 'absent') before.set(path, content);
  }
  for (const step of steps) {
    try {
      await step.apply?.();
    } catch (thrown) {
      const stuck: string[] = [];
      for (const [path, content] of before) await restore(path, content).catch(() => stuck.push(path));
      const { code, message, hint } = ioError(`${step.action} ${step.path}`, thrown);
      const state =
        stuck.length > 0 ? `These could not be put back: ${stuck.join(', ')}.` : 'Nothing was changed.';
      throw new HarnError(code, `${message} ${state}`, { hint, cause: thrown });
    }
  }
}

async function contentOf(path: string): Promise<Content> {
  const stats = await lstat(path).catch(() => undefined);
  if (stats?.isSymbolicLink()) return { is: 'link', target: await readlink(path) };
  if (!stats?.isFile()) return { is: stats ? 'other' : 'absent' };
  const bytes = await readFile(path).catch((error: unknown) => {
    throw ioError(`read ${path}`, error);
  });
  return { is: 'file', bytes, mode: stats.mode & 0o7777 };
}

async function restore(path: string, content: Content): Promise<void> {
  const now = await contentOf(path);
  if (isDeepStrictEqual(now, content)) return;
  if (now.is === 'other') return removeIfEmpty(path);
  if (now.is !== 'file' || content.is !== 'file') await rm(path, { force: true });
  if (content.is === 'absent') return;
  await mkdir(dirname(path), { recursive: true });
  if (content.is === 'link') await symlink(content.target, path);
  if (content.is === 'file') await replaceFile(path, content.bytes, content.mode);
}
