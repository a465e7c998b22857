import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { homeFolder } from '../base/config/paths.js';
import { upwards } from '../base/paths.js';
import type { Environment } from '../base/process/launch.js';

/** All that a redirected CLI inherits, besides the version managers' variables. None of it can hold a login. */
const INHERITED =
  /^(PATH|LANG|LC_\w+|TZ|USER|LOGNAME|(DY)?LD_LIBRARY_PATH|(ASDF|MISE)_\w+_VERSION|NODENV_VERSION|HARN_(LAB|PROCESS_TAGS))$/;

/** A version manager's shim finds its installs through the home folder, unless one of these says where they are. */
const MANAGER_FOLDERS: Record<string, string> = {
  ASDF_DATA_DIR: '.asdf',
  ASDF_DIR: '.asdf',
  CARGO_HOME: '.cargo',
  MISE_CONFIG_DIR: '.config/mise',
  MISE_DATA_DIR: '.local/share/mise',
  NODENV_ROOT: '.nodenv',
  NVM_DIR: '.nvm',
  PROTO_HOME: '.proto',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  RUSTUP_HOME: '.rustup',
  VOLTA_HOME: '.volta',
};

/** Where a shim reads which version to start. They are copied to the folder that holds the home. */
const VERSION_FILES = ['.tool-versions', '.node-version', '.nvmrc'];

/** Of the operator's variables only the harmless ones, and every proxy at the scripted server, which forwards nothing. */
export function cleanVariables(operator: Environment, url: string): Environment {
  const proxies = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: '127.0.0.1,localhost' };
  return Object.fromEntries([
    ...Object.entries(operator).filter(([name]) => INHERITED.test(name)),
    ...Object.entries(proxies).flatMap(([name, value]) =>
      [name, name.toLowerCase()].map((each) => [each, value]),
    ),
    ['DO_NOT_TRACK', '1'],
    ['GIT_CONFIG_NOSYSTEM', '1'],
  ]);
}

/** Commits need a name. ssh finds the operator's keys whatever HOME is, so a nested repository could push with them. */
const GIT_CONFIG = '[user]\nname = harn\nemail = lab@harn.invalid\n[protocol "ssh"]\nallow = never\n';

/** Makes a new folder the home, with what git and the version managers need. Gives the variables for it. */
export function moveHome(home: string, operator: Environment, hasRepository: boolean): Environment {
  // The operator's git accepted the repository, which for one of another owner takes this setting.
  writeFileSync(join(home, '.gitconfig'), GIT_CONFIG + (hasRepository ? '[safe]\ndirectory = *\n' : ''));
  const unset = Object.keys(operator).flatMap((name) => (/^XDG_\w+_HOME$/.test(name) ? [[name]] : []));
  return { ...Object.fromEntries(unset), ...shimSupport(home, operator), HOME: home };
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
