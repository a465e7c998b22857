import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fieldsOf, type GitContext, git, tryGit } from './git.js';

const FILTERS: Record<string, (skip: string) => string> = {
  'filter.lfs.required': () => 'true',
  'filter.lfs.clean': () => 'git-lfs clean -- %f',
  'filter.lfs.smudge': (skip) => `git-lfs smudge${skip} -- %f`,
  'filter.lfs.process': (skip) => `git-lfs filter-process${skip}`,
};

/** Whether Git LFS keeps objects for the repository with this git folder. */
export async function holdsLfsObjects(context: GitContext, commonDir: string): Promise<boolean> {
  return (
    existsSync(join(commonDir, 'lfs', 'objects')) || Boolean(await tryGit(context, ['config', 'lfs.storage']))
  );
}

/**
 * Sets Git LFS up in a checkout as `git lfs install --local` did in its source. The filters are the standard
 * ones and no copies, since the source's config is an agent's to edit and a filter can put anything in a file.
 * Gives the folder that holds the source's objects.
 */
export async function inheritLfs(target: GitContext, commonDir: string): Promise<string> {
  const query = ['config', '-z', '--file', join(commonDir, 'config'), '--includes', '--get-regexp', 'lfs\\.'];
  const found = new Map(
    fieldsOf(await tryGit(target, query)).map(
      (entry) => entry.split('\n', 2) as [string, string | undefined],
    ),
  );
  for (const [key, value = ''] of found) {
    const setting = key === 'lfs.url' ? value : FILTERS[key]?.(/\s--skip\b/.test(value) ? ' --skip' : '');
    if (setting) await git(target, ['config', key, setting]);
  }
  return resolve(commonDir, found.get('lfs.storage') ?? 'lfs');
}
