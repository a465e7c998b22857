import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type GitContext, git } from '../../base/git/git.js';

/** Gives a copy the history, the branch and the index of the real repository, and none of its remotes or hooks. */
export async function copyRepository(real: GitContext, copy: string): Promise<void> {
  const [facts, refs] = await Promise.all([
    git(real, [
      'rev-parse',
      '--path-format=absolute',
      '--git-dir',
      '--git-common-dir',
      '--show-object-format',
    ]),
    git(real, [
      'for-each-ref',
      '--format=%(objectname) %(refname)',
      'refs/heads',
      'refs/remotes',
      'refs/tags',
    ]),
  ]);
  const [own = '', common = '', format] = facts.split('\n');
  const folder = join(copy, '.git');
  makeRepository(copy, format === 'sha1' ? '0' : `1\n[extensions]\n\tobjectformat = ${format}`);
  // Git reads borrowed objects, and writes new ones to the copy.
  writeFileSync(join(folder, 'objects/info/alternates'), `${join(common, 'objects')}\n`);
  writeFileSync(join(folder, 'packed-refs'), refs && `${refs}\n`);
  const branch = await git(real, ['symbolic-ref', '--quiet', 'HEAD']).then(
    (name) => `ref: ${name}`,
    () => git(real, ['rev-parse', 'HEAD']),
  );
  writeFileSync(join(folder, 'HEAD'), `${branch}\n`);
  const carried = [
    ...readdirSync(own).flatMap((name) => (/^(index$|sharedindex\.)/.test(name) ? { from: own, name } : [])),
    ...['shallow', 'info/exclude'].map((name) => ({ from: common, name })),
  ];
  for (const { from, name } of carried)
    if (existsSync(join(from, name))) copyFileSync(join(from, name), join(folder, name));
}

/** An empty repository, written directly: vendors look for one, and would otherwise find an enclosing one. */
export function makeRepository(folder: string, version = '0'): string {
  for (const made of ['objects/info', 'refs/heads', 'info'])
    mkdirSync(join(folder, '.git', made), { recursive: true });
  writeFileSync(join(folder, '.git/HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(
    join(folder, '.git/config'),
    `[core]\n\tbare = false\n\trepositoryformatversion = ${version}\n`,
  );
  return folder;
}
