import { writeFile } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { stringify } from 'yaml';
import { HarnError } from '../../base/errors/harn-error.js';
import { ioError } from '../../base/errors/system-error.js';
import { hideSecrets } from '../../base/text/secrets.js';
import { isAction, type Test } from './test.js';

const HEADER = `# yaml-language-server: $schema=node_modules/harn/schemas/files/test.schema.json
# Derived from the project's setup. Add what your team relies on, and run: harn test
`;

/** Saves derived tests as a test file. A hook has no kind of its own there: it is tested by what it blocks. */
export async function saveTests(
  path: string,
  tests: readonly Test[],
  folderOf: (folder: string) => string,
  onLeftOut?: (name: string) => void,
): Promise<void> {
  const all = tests.flatMap((test): { name: string; [key: string]: unknown }[] => {
    const cwd = relative(folderOf(dirname(path)), test.folder);
    const common = { adapters: test.adapters, ...(cwd && { with: { cwd } }) };
    if (isAction(test) && !test.details?.via)
      return [
        { name: test.name, [test.kind]: test.subject, expect: test.expect, in: test.details?.in, ...common },
      ];
    if (test.kind !== 'instructions') return [];
    const sees = test.text.trim().split('\n').at(-1)?.trim();
    return [{ name: `the end of ${test.subject} reaches the model`, sees, ...common }];
  });
  const entries = all.filter((entry) => {
    const holdsSecret = Object.values(entry).some((value) => hideSecrets(String(value)) !== String(value));
    if (holdsSecret) onLeftOut?.(hideSecrets(entry.name));
    return !holdsSecret;
  });
  if (entries.length === 0)
    throw new HarnError('usage', 'The setup has no rule or instruction file to save a test for.', {
      hint: 'Leave out --write, or write the file by hand: see docs/guides/test.md.',
    });
  const text = HEADER + stringify({ tests: entries }, { aliasDuplicateObjects: false, lineWidth: 0 });
  await writeFile(path, text, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw ioError(`write ${path}`, error);
    throw new HarnError('usage', `${path} already exists.`, { hint: 'Name a new file.' });
  });
}
