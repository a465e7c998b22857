import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFolder } from '../../base/config/paths.js';
import { HarnError } from '../../base/errors/harn-error.js';

/** Where a package comes from: a file on this machine, or whatever else npm understands. */
export type Source = { type: 'tarball'; path: string } | { type: 'remote'; specifier: string };

const HAS_SCHEME = /^[a-z][a-z+]*:/;
const LOOKS_LIKE_A_PATH = /^[./~]|\.(tgz|tar\.gz|tar)$/i;

/** A path is never left to npm, which would take `dist/x.tgz` for a repository on GitHub. */
export function toSource(typed: string): Source {
  if (typed.trim() === '') {
    throw new HarnError('usage', 'The plugin to install has no name.', {
      hint: 'Give a package name, or the path of a tarball.',
    });
  }
  const path = pathIn(typed);
  if (path === undefined) return { type: 'remote', specifier: typed };
  if (isFolder(path)) {
    throw new HarnError('usage', `${path} is a folder.`, {
      hint: `Use it where it is with "harn plugins link ${path}", or make a tarball of it with "npm pack".`,
    });
  }
  if (!existsSync(path))
    throw new HarnError('usage', `There is no file ${path}.`, { hint: 'Check the path.' });
  return { type: 'tarball', path };
}

function pathIn(typed: string): string | undefined {
  if (typed.startsWith('file:///')) return fileURLToPath(typed);
  if (typed.startsWith('file:')) return resolve(typed.slice('file:'.length));
  if (HAS_SCHEME.test(typed)) return undefined;
  return LOOKS_LIKE_A_PATH.test(typed) || (typed.includes('/') && existsSync(typed))
    ? resolve(typed)
    : undefined;
}
