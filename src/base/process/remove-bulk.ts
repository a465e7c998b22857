import { readdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { run } from './run.js';

const ENOUGH_FOLDERS = 32;
const MAX_DEPTH = 4;

/**
 * Takes the bulk out of a large folder, as a head start for removing it: Node's `rm` needs three times as long
 * as the system's, which can also run on several cores. What resists is left to the caller.
 */
export async function removeBulk(folder: string): Promise<void> {
  let level = [folder];
  for (let depth = 0; depth < MAX_DEPTH && level.length < ENOUGH_FOLDERS; depth++) {
    const below = (await Promise.all(level.map(subfolders))).flat();
    if (below.length === 0) break;
    level = below;
  }
  const remove = (paths: string[]): Promise<unknown> => run('/bin/rm', ['-rf', '--', ...paths], { env: {} });
  if (level.length >= ENOUGH_FOLDERS) {
    const shares = Math.min(4, availableParallelism());
    await Promise.all(
      Array.from({ length: shares }, (_, share) =>
        remove(level.filter((_, index) => index % shares === share)),
      ),
    );
  }
  await remove([folder]);
}

/** Links are not followed. */
async function subfolders(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries.filter((entry) => entry.isDirectory()).map((entry) => join(folder, entry.name));
}
