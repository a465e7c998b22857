import { copyFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { upwards } from '../adapter-kit/paths.js';
import { homeFolder } from '../config/paths.js';
import type { Environment } from '../process/launch.js';
import type { Redirect, RedirectTarget } from '../sdk/index.js';
import { furnishHome } from './furnish-home.js';

/** All that a redirected CLI inherits, besides the version managers' variables. None of it can hold a login. */
const INHERITED =
  /^(PATH|LANG|LC_\w+|TZ|USER|LOGNAME|(DY)?LD_LIBRARY_PATH|(ASDF|MISE)_\w+_VERSION|NODENV_VERSION)$/;

/** A version manager's shim finds its installs through the home folder, unless one of these says where they are. */
const MANAGER_FOLDERS: Record<string, string> = {
  ASDF_DATA_DIR: '.asdf',
  ASDF_DIR: '.asdf',
  MISE_CONFIG_DIR: '.config/mise',
  MISE_DATA_DIR: '.local/share/mise',
  NODENV_ROOT: '.nodenv',
  NVM_DIR: '.nvm',
  PROTO_HOME: '.proto',
  VOLTA_HOME: '.volta',
};

/** Where a shim reads which version to start. They are copied to the folder that holds the home. */
const VERSION_FILES = ['.tool-versions', '.node-version', '.nvmrc'];

/** Furnishes an empty home so that the CLIs talk to the scripted server alone, and gives the variables for it. */
export function redirectedEnvironment(
  redirects: readonly Redirect[],
  target: RedirectTarget,
  operator: Environment,
  user = false,
): Environment {
  const { home, url } = target;
  const variables = redirects.map((redirect) => furnishHome(redirect, target, user ? operator : undefined));
  const proxies = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: '127.0.0.1,localhost' };
  return {
    ...Object.fromEntries(Object.entries(operator).filter(([name]) => INHERITED.test(name))),
    ...shimSupport(home, operator),
    ...Object.fromEntries(
      Object.entries(proxies).flatMap(([name, value]) => [
        [name, value],
        [name.toLowerCase(), value],
      ]),
    ),
    HOME: home,
    DO_NOT_TRACK: '1',
    GIT_CONFIG_NOSYSTEM: '1',
    ...Object.assign({}, ...variables),
  };
}

function shimSupport(home: string, operator: Environment): Environment {
  const operatorHome = homeFolder(operator);
  for (const name of VERSION_FILES) {
    const nearest = [...upwards(process.cwd()), operatorHome]
      .map((folder) => join(folder, name))
      .find(existsSync);
    if (nearest) copyFileSync(nearest, join(dirname(home), name));
  }
  const folders = Object.entries(MANAGER_FOLDERS).map(([name, folder]) => [
    name,
    operator[name] ?? join(operatorHome, folder),
  ]);
  return Object.fromEntries(folders.filter(([, folder]) => folder && existsSync(folder)));
}
