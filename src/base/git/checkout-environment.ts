import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { homeFolder } from '../config/paths.js';
import { isWithin } from '../paths.js';
import type { Environment } from '../process/launch.js';
import { withoutRepositoryVariables } from './git.js';

/** Search paths, and what npm, Python and Bundler use to say where the project is. */
const LOCATIONS =
  /^(\w*PATH|PERL5LIB|RUBYLIB|VIRTUAL_ENV|BUNDLE_GEMFILE|INIT_CWD|npm_config_local_prefix|npm_package_json)$/;

/**
 * Points at the checkout whatever pointed into the work tree. `npm run` and an active virtualenv put ignored
 * folders on the PATH, through which a check would pass on files that nobody else gets.
 */
export function checkoutEnvironment(env: Environment, workTree: string, checkout: string): Environment {
  // A repository of dotfiles holds all of the operator's tools, and some CI systems unpack Node in the project.
  const holdsHome = isWithin(homeFolder(env), [workTree]);
  const move = (entry: string): string => {
    if (holdsHome || !isAbsolute(entry)) return entry;
    const real = existsSync(entry) ? realpathSync(entry) : entry;
    const inside = [entry, real].find((path) => isWithin(path, [workTree]));
    return inside && real !== dirname(process.execPath) ? join(checkout, relative(workTree, inside)) : entry;
  };
  const moved = Object.entries(withoutRepositoryVariables(env)).map(([name, value]) => [
    name,
    LOCATIONS.test(name) ? value?.split(delimiter).map(move).join(delimiter) : value,
  ]);
  return { ...Object.fromEntries(moved), PWD: checkout, OLDPWD: undefined };
}
