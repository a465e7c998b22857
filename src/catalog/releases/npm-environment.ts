import { join } from 'node:path';
import type { Environment } from '../../base/process/launch.js';
import { readText } from '../../base/text/read-text.js';

/** What an install script needs in order to find Node.js and the network. */
const FOR_SCRIPTS =
  /^(PATH|HOME|USER|LOGNAME|TMPDIR|LANG|LC_\w+|(DY)?LD_LIBRARY_PATH|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(ASDF|MISE|NODENV|NVM|PROTO|VOLTA)_(\w+_)?(DIR|HOME|ROOT|VERSION)|npm_config_(userconfig|globalconfig|cache|registry|ignore_scripts))$/i;

/** A list of what may pass, since no list could name every variable that holds a key. */
export function scriptEnvironment(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => FOR_SCRIPTS.test(name)));
}

/** `npx` and `npm run` turn a project's .npmrc into variables, through which a checkout could choose the registry. */
export async function withoutProjectSettings(env: Environment): Promise<Environment> {
  const project = env.npm_config_local_prefix;
  const text = project && (await readText(join(project, '.npmrc'), 'config'));
  if (!text) return env;
  const handedDown = [...text.matchAll(/^\s*["']?([^\s"'=[#;]+)/gm)].map(
    ([, key = '']) => `npm_config_${key.replaceAll('-', '_').toLowerCase()}`,
  );
  return Object.fromEntries(Object.entries(env).filter(([name]) => !handedDown.includes(name)));
}
