import { join } from 'node:path';
import type { Redirect } from '../../sdk/index.js';
import { setup } from '../../sdk/kit/index.js';
import { userFolder } from './settings.js';

export const underMock: Pick<Redirect, 'trust' | 'readResult' | 'toolFinders'> = {
  trust(host) {
    const decisions = Object(setup.read(host, join(userFolder(host), 'trust.json')));
    const file = join(host.cwd, '.pi');
    return {
      folders: Object.keys(decisions).filter((folder) => decisions[folder] === true),
      needed: host.listFolder(file).length > 0 ? [{ file }] : [],
    };
  },
};
