import { HarnError } from '../errors/harn-error.js';
import { MAX_FILE_BYTES } from '../text/read-text.js';
import { type GitContext, git } from './git.js';

/**
 * Reads files of a commit by their paths from the top level, following symbolic links within it. Paths that it
 * lacks are left out. A file over the size limit is a function that throws, since the caller may not need it.
 */
export async function readFilesAt(
  context: GitContext,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, () => Buffer>> {
  const wanted = paths.filter((path) => !/[\r\n]/.test(path));
  const files = new Map<string, () => Buffer>();
  if (wanted.length === 0) return files;
  const listing = await git(context, ['cat-file', '--batch-check', '--follow-symlinks'], {
    input: wanted.map((path) => `${commit}:${path}\n`).join(''),
  });
  // A link that leads nowhere, or out of the tree, is answered in two lines.
  const answers = listing.replace(/^((?:symlink|dangling|loop|notdir) \d+)\n.*$/gm, '$1').split('\n');
  const blobs = wanted.flatMap((path, index) => {
    const [, id, size] = /^(\w+) blob (\d+)$/.exec(answers[index] ?? '') ?? [];
    return id ? { path, id, size: Number(size) } : [];
  });

  const small = blobs.filter(({ size }) => size <= MAX_FILE_BYTES);
  const chunks: Buffer[] = [];
  if (small.length > 0) {
    await git(context, ['cat-file', '--batch'], {
      input: small.map(({ id }) => `${id}\n`).join(''),
      onOutput: (chunk, from) => void (from === 'stdout' && chunks.push(chunk)),
    });
  }
  const output = Buffer.concat(chunks);
  let offset = 0;
  for (const { path, size } of blobs) {
    if (size > MAX_FILE_BYTES) {
      files.set(path, () => {
        throw new HarnError('limit', `${path} is larger than the limit of 4 MiB.`);
      });
      continue;
    }
    const start = output.indexOf('\n', offset) + 1;
    files.set(path, () => output.subarray(start, start + size));
    offset = start + size + 1;
  }
  return files;
}
