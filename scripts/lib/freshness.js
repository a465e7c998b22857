import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { build, bundle, root } from './project.js';

const BUILD_INPUTS = ['src', 'package.json', 'package-lock.json', 'tsconfig.json', 'scripts/bundle.js'];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** When anything at or under these paths last changed. A folder's own time tells of a file that was removed. */
export function lastChange(paths) {
  const withContents = (path) =>
    statSync(path).isDirectory()
      ? [path, ...readdirSync(path, { recursive: true }).map((file) => join(path, file))]
      : [path];
  return Math.max(...paths.flatMap((path) => withContents(join(root, path))).map(changedAt));
}

const isStale = (output) => changedAt(join(root, output)) < lastChange(BUILD_INPUTS);

export function bundleIfStale() {
  if (isStale('oclif.manifest.json')) bundle();
}

/** Brings the type declarations up to date too, which takes longer. */
export function buildIfStale() {
  if (isStale('dist/types')) build();
  else bundleIfStale();
}
