import { join } from 'node:path';
import type { Redirect } from '../../sdk/index.js';
import { setup } from '../../sdk/kit/index.js';

export const underMock: Pick<Redirect, 'trust' | 'readResult' | 'toolFinders'> = {
  trust(host, top) {
    const config = join(host.env.COPILOT_HOME || join(host.home, '.copilot'), 'config.json');
    const { trustedFolders } = Object(setup.read(host, config));
    const hooks = host.listFolder(join(top, '.github/hooks')).length > 0 ? [join(top, '.github/hooks')] : [];
    const servers = setup.find(host, [top], ['.mcp.json', '.github/mcp.json']).map(({ file }) => file);
    return {
      folders: [trustedFolders].flat().filter((folder) => typeof folder === 'string'),
      needed: [...hooks, ...servers].map((file) => ({ file })),
    };
  },
  readResult({ text }) {
    const [, exit] = /<shellId: \S+ completed with exit code (\d+)>\s*$/.exec(text) ?? [];
    if (exit) return { status: 'completed', exitCode: Number(exit) };
    return /^(Permission (denied|to run)|Denied by|The user rejected|Tool '\S+' does not exist)/.test(text)
      ? { status: 'denied' }
      : {};
  },
};
