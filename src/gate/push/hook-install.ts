import { lstatSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { type GitContext, git, tryGit } from '../../base/git/git.js';
import { holdsLfsObjects } from '../../base/git/lfs.js';
import { type Repository, requireRepository } from '../../base/git/repository.js';
import { isWithin } from '../../base/paths.js';
import { replaceFile } from '../../base/store/state.js';
import {
  isOwnScript,
  isShellScript,
  KEPT_NAME,
  LFS_SCRIPT,
  OWN_SCRIPT,
  withBlock,
  withoutBlock,
} from './hook-script.js';

/** What a change to the hook would do. Planning writes nothing, so a dry run or a check stops here. */
export interface HookPlan {
  /** The pre-push hook that git runs in this work tree. */
  path: string;
  action: 'create' | 'update' | 'remove' | 'unchanged';

  /** Every file that `apply` may change. */
  touches?: string[];
  apply(): Promise<void>;
}

// Latin-1 carries any bytes of the operator's script through unchanged.
const BYTES = 'latin1';

/**
 * Plans to put the gate in the pre-push hook, ahead of whatever is there.
 * `command` starts this harn by absolute paths: Node, then `bin/run.js`.
 */
export async function planHookInstall(context: GitContext, command: readonly string[]): Promise<HookPlan> {
  const repository = await requireRepository(context);
  const { folder, path, kept, exists, script, installed, executable } = await readHook(repository);
  await refuseSharedFolder(repository, folder);
  // A hook that is switched off must not come to life with the gate.
  const inPlace = script !== undefined && (installed || executable);
  const moveAside = exists && !inPlace;
  if (moveAside && isPresent(kept)) {
    throw new HarnError('io', `Cannot keep ${path}: ${kept} is in the way.`, {
      hint: 'Remove whichever of the two you no longer need.',
    });
  }
  const words = command.map((word) => Buffer.from(word).toString(BYTES));
  const wanted = withBlock(inPlace && !isOwnScript(script) ? script : OWN_SCRIPT, words);
  const marker = markerOf(repository);
  if (wanted === script && executable && isPresent(marker))
    return { path, action: 'unchanged', async apply() {} };
  return {
    path,
    action: exists ? 'update' : 'create',
    touches: [path, kept, marker],
    async apply() {
      await mkdir(folder, { recursive: true });
      if (moveAside) await rename(path, kept);
      await replaceFile(path, Buffer.from(wanted, BYTES), inPlace && executable ? undefined : 0o755);
      await replaceFile(marker, MARKER_TEXT);
    },
  };
}

/** Plans to leave the hook as it was before the gate. */
export async function planHookRemoval(context: GitContext): Promise<HookPlan> {
  const repository = await requireRepository(context);
  const { path, kept, script = '', installed } = await readHook(repository);
  const marker = markerOf(repository);
  if (!installed && !isPresent(marker)) return { path, action: 'unchanged', async apply() {} };
  const takeOut = async (): Promise<void> => {
    if (!isOwnScript(script)) await replaceFile(path, Buffer.from(withoutBlock(script), BYTES));
    else if (isPresent(kept)) await rename(kept, path);
    else if (await holdsLfsObjects(repository, repository.commonDir)) await replaceFile(path, LFS_SCRIPT);
    else await rm(path);
  };
  return {
    path,
    action: 'remove',
    touches: [path, kept, marker],
    async apply() {
      if (installed) await takeOut();
      await rm(marker, { force: true });
    },
  };
}

/** `lost` means that the gate was installed, and that git no longer runs it. */
export async function inspectHook(
  repository: Repository,
): Promise<{ path: string; state: 'active' | 'lost' | 'absent' }> {
  const { path, installed, executable } = await readHook(repository);
  if (installed && executable) return { path, state: 'active' };
  return { path, state: installed || isPresent(markerOf(repository)) ? 'lost' : 'absent' };
}

/** Outside the hooks' folder, which hook managers rewrite or move. */
const markerOf = ({ commonDir }: Repository): string => join(commonDir, 'harn-gate-hook');
const MARKER_TEXT = 'While this file exists, harn doctor expects the gate in the pre-push hook.\n';

interface Hook {
  folder: string;
  path: string;
  kept: string;
  exists: boolean;
  executable: boolean;
  /** Present when the hook is a shell script, and not a link to one. */
  script?: string;
  installed: boolean;
}

async function readHook(repository: Repository): Promise<Hook> {
  const folder = resolve(repository.cwd, await git(repository, ['rev-parse', '--git-path', 'hooks']));
  if (folder === '/dev/null') {
    const off = { exists: false, executable: false, installed: false };
    return { ...off, folder, path: folder, kept: folder };
  }
  const path = join(folder, 'pre-push');
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const text = stats?.isFile() ? await readFile(path, BYTES) : '';
  const script = isShellScript(text) ? text : undefined;
  return {
    folder,
    path,
    kept: join(folder, KEPT_NAME),
    exists: stats !== undefined,
    executable: Boolean(stats && stats.mode & 0o100),
    script,
    installed: script !== undefined && withoutBlock(script) !== script,
  };
}

/** A hook in a folder that the operator's global config names would gate every repository on the machine. */
async function refuseSharedFolder(repository: Repository, folder: string): Promise<void> {
  const setting = await tryGit(repository, ['config', '--show-scope', 'core.hooksPath']);
  const shared = /^(global|system)\t/.test(setting ?? '') && !isWithin(folder, [repository.cwd]);
  if (!shared && folder !== '/dev/null') return;
  const problem = shared ? 'which all of your repositories share' : 'which switches hooks off';
  throw new HarnError('config', `core.hooksPath names ${folder}, ${problem}.`, {
    hint: `Give this repository its own: git config core.hooksPath "${join(repository.commonDir, 'hooks')}"`,
  });
}

const isPresent = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;
