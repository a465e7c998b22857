import { dirname, join } from 'node:path';
import type { Redirect } from '../../sdk/index.js';
import { paths, setup } from '../../sdk/kit/index.js';
import { isTrusted } from './settings.js';

export const underMock: Pick<Redirect, 'trust' | 'readResult' | 'toolFinders'> = {
  trust(host) {
    const { env, home, cwd } = host;
    const list =
      env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(env.GEMINI_CLI_HOME || home, '.gemini/trustedFolders.json');
    const listed = Object.entries(Object(setup.read(host, list))).flatMap(([path, level]) =>
      level === 'TRUST_PARENT' ? dirname(path) : level === 'TRUST_FOLDER' ? path : [],
    );
    return {
      // An entry can withdraw the trust in a folder below a trusted one.
      folders: isTrusted(host) ? [...listed, cwd] : listed.filter((folder) => !paths.isWithin(cwd, [folder])),
      needed: setup.find(host, [cwd], ['.gemini/settings.json', 'GEMINI.md']).map(({ file }) => ({ file })),
      without: 'does not start headless',
    };
  },
  readResult({ text, isError }) {
    const isRefusal =
      /^(Tool ".*" not found|Tool execution (for ".*" )?(denied|blocked|requires))|denied by policy/.test(
        text,
      );
    return isError && isRefusal ? { status: 'denied' } : {};
  },
};
