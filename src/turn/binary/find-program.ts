import { delimiter, isAbsolute, resolve } from 'node:path';
import which from 'which';
import type { Environment } from '../../base/process/launch.js';

/** An executable's absolute path. Relative PATH entries are skipped: through them, a checkout could supply it. */
export function findProgram(name: string, env: Environment): string | undefined {
  const path = (env.PATH ?? '').split(delimiter).filter(isAbsolute).join(delimiter);
  // Given an empty path, `which` would search this process's own.
  if (path === '' && !name.includes('/')) return undefined;
  const found = which.sync(name, { path, nothrow: true });
  return found ? resolve(found) : undefined;
}
