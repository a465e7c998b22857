import { join } from 'node:path';
import type { Redirect } from '../../sdk/index.js';
import { json, setup } from '../../sdk/kit/index.js';
import { kimiHome } from './settings.js';

export const underMock: Pick<Redirect, 'trust' | 'readResult' | 'toolFinders'> = {
  trust(host) {
    const folder = join(kimiHome(host), 'workspace-trust');
    const records = host
      .listFolder(folder)
      .map((name) => Object(json.parse(host.readFile(join(folder, name)))));
    return {
      folders: records.flatMap(({ root }) => (typeof root === 'string' ? root : [])),
      isExact: true,
      needed: setup
        .find(host, [host.cwd], ['.kimi-code/mcp.json', '.mcp.json'])
        .map(({ file }) => ({ file })),
    };
  },
  readResult({ call, text }) {
    const [, exit] = /Command failed with exit code: (\d+)\.\s*$/.exec(text) ?? [];
    if (exit) return { status: 'completed', exitCode: Number(exit) };
    const [, reason] = /^<system>ERROR: .*?<\/system>\s*(.*)/s.exec(text) ?? [];
    if (reason === undefined) return {};
    const isRefusal =
      call.name === 'Bash' || /^Tool "\S+" (not found|was denied|was not run|is disabled)/.test(reason);
    return { status: isRefusal ? 'denied' : 'failed', reason };
  },
};
