import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fieldsOf, tryGit } from '../../base/git/git.js';
import { isWithin } from '../../base/paths.js';
import { walk } from '../../lab/copy/walk.js';
import type { Project } from '../../lab/project.js';

const SUFFIXES = ['.harn.yaml', '.harn.yml'];

/** Every test file under a folder that git does not ignore. */
export async function findTestFiles(project: Project, root: string): Promise<string[]> {
  const folder = isWithin(root, [project.top]) ? root : project.top;
  const found: string[] = [];
  if (project.gitFolder) {
    const args = [
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
      '--',
      ...SUFFIXES.map((suffix) => `*${suffix}`),
    ];
    const names = fieldsOf(await tryGit({ ...project, cwd: folder }, args));
    found.push(
      ...names.filter((name) => !name.split('/').includes('node_modules')).map((name) => join(folder, name)),
    );
  } else {
    const leaveOut = (path: string): boolean => basename(path) === 'node_modules';
    await walk(
      folder,
      { ...project, leaveOut },
      (path) => void (SUFFIXES.some((suffix) => path.endsWith(suffix)) && found.push(path)),
    );
  }
  return [...new Set(found)].filter(existsSync).sort();
}
