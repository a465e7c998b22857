import { HarnError } from '../errors/harn-error.js';
import { MAX_FILE_BYTES } from '../text/read-text.js';
import { type GitContext, git } from './git.js';

/**
 * Reads the same paths, from the top level, in each of the commits, following symbolic links within it. Paths that
 * a commit lacks are left out. A file over the size limit is a function that throws, since it may not be needed.
 */
export async function readFilesAt(
  context: GitContext,
  commits: readonly string[],
  paths: readonly string[],
): Promise<(commit: string) => Map<string, () => Buffer>> {
  const wanted = [...new Set(commits)].flatMap((commit) =>
    paths.filter((path) => !/[\r\n]/.test(path)).map((path) => ({ commit, path })),
  );
  if (wanted.length === 0) return () => new Map();
  const listing = await git(context, ['cat-file', '--batch-check', '--follow-symlinks'], {
    input: wanted.map(({ commit, path }) => `${commit}:${path}\n`).join(''),
  });
  // A link that leads nowhere, or out of the tree, is answered in two lines.
  const answers = listing.replace(/^((?:symlink|dangling|loop|notdir) \d+)\n.*$/gm, '$1').split('\n');
  const blobs = wanted.flatMap((file, index) => {
    const [, id, size] = /^(\w+) blob (\d+)$/.exec(answers[index] ?? '') ?? [];
    return id ? { ...file, id, size: Number(size) } : [];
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
  const files = blobs.map(({ commit, path, size }) => {
    const refuse = (): never => {
      throw new HarnError('limit', `${path} is larger than the limit of 4 MiB.`);
    };
    if (size > MAX_FILE_BYTES) return { commit, path, read: refuse };
    const start = output.indexOf('\n', offset) + 1;
    offset = start + size + 1;
    return { commit, path, read: () => output.subarray(start, start + size) };
  });
  return (commit) =>
    new Map(files.filter((file) => file.commit === commit).map(({ path, read }) => [path, read]));
}
