import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { root } from './project.js';

/** The files under `folders`, as paths from the project's root. */
export const filesIn = (...folders) =>
  folders
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)))
    .filter((file) => !file.includes('node_modules/'));

export const textOf = (file) => readFileSync(join(root, file), 'utf8');

/** Every word of the code that users are shown, in the manual and in the examples. */
export function shownWords() {
  const code = ['README.md', ...filesIn('docs/guides', 'docs/reference', 'examples')].flatMap((file) =>
    file.endsWith('.md') ? (textOf(file).match(/```.*?```|`[^`]+`/gs) ?? []) : textOf(file),
  );
  return new Set(code.join(' ').match(/\w+/g));
}
