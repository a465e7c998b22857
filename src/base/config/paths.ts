import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { HarnError } from '../errors/harn-error.js';
import { upwards } from '../paths.js';
import type { Environment } from '../process/launch.js';

export const STATE_FOLDER = '.harnery';

export function homeFolder(env: Environment): string {
  return env.HOME || homedir();
}

export function userConfigPath(env: Environment): string {
  return join(xdg(env, 'XDG_CONFIG_HOME', '.config'), 'harn', 'config.jsonc');
}

export function projectConfigPath(root: string): string {
  return join(root, STATE_FOLDER, 'config.jsonc');
}

/** Holds the signing key and installed plugins. */
export function dataFolder(env: Environment): string {
  return join(xdg(env, 'XDG_DATA_HOME', '.local/share'), 'harn');
}

/** Holds what can be downloaded again. */
export function cacheFolder(env: Environment): string {
  return join(xdg(env, 'XDG_CACHE_HOME', '.cache'), 'harn');
}

/** The coordination root: the folder whose `.harnery/` holds the state. Creates nothing. */
export function findRoot(cwd: string, env: Environment): string {
  if (env.HARN_ROOT) {
    const root = resolve(cwd, env.HARN_ROOT);
    if (isFolder(root)) return root;
    throw new HarnError('config', `HARN_ROOT names ${root}, which is not a folder.`, {
      hint: 'Create it, or unset HARN_ROOT.',
    });
  }
  const isRoot = (folder: string): boolean => isFolder(join(folder, STATE_FOLDER)) || isWorkTree(folder);
  return upwards(resolve(cwd)).find(isRoot) ?? homeFolder(env);
}

/** A vendor's sandbox can leave an empty `.git` in any writable folder, the temporary one included. */
function isWorkTree(folder: string): boolean {
  const dotGit = join(folder, '.git');
  return existsSync(isFolder(dotGit) ? join(dotGit, 'HEAD') : dotGit);
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The XDG specification has a relative value ignored. */
function xdg(env: Environment, variable: string, fallback: string): string {
  const value = env[variable];
  return value && isAbsolute(value) ? value : join(homeFolder(env), fallback);
}
