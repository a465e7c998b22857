import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readList } from './list.js';

export const TARBALLS = 'tarballs';

/**
 * Copies a tarball into a package's folder, and gives npm's specifier for the copy. npm goes back to a tarball
 * when it installs another plugin, and by then the operator's own file may be gone or packed anew.
 */
export async function keepTarball(folder: string, path: string): Promise<string> {
  const bytes = await readFile(path);
  const name = `${createHash('sha256').update(bytes).digest('hex').slice(0, 16)}.tgz`;
  await mkdir(join(folder, TARBALLS), { recursive: true });
  await writeFile(join(folder, TARBALLS, name), bytes);
  return `file:${TARBALLS}/${name}`;
}

export async function dropUnusedTarballs(folder: string): Promise<void> {
  const { dependencies, oclif } = readList(folder);
  const used = [...Object.values(dependencies), ...oclif.plugins.flatMap(({ url }) => url ?? [])];
  for (const name of await readdir(join(folder, TARBALLS)).catch(() => [])) {
    if (!used.some((specifier) => specifier.endsWith(name))) await rm(join(folder, TARBALLS, name));
  }
}
