import type { Adapter, Fixture } from '../../sdk/index.js';
import { likeOpenCode } from './family.js';
import fixture from './fixture.json' with { type: 'json' };
import { profile } from './profile.js';

/** OpenCode, through `opencode acp`. */
export const opencode: Adapter = {
  profile,
  ...likeOpenCode({
    name: 'opencode',
    npmPackage: 'opencode-ai',
    pluginLibrary: '@opencode-ai/plugin',
    configSchema: 'https://opencode.ai/config.json',
    files: ['opencode.json', 'opencode.jsonc'],
    folders: ['.opencode'],
    agents: ['build', 'plan'],
    permissions: { shell: ['bash'], edit: ['edit'], web: ['webfetch', 'websearch'] },
  }),
  fixture: fixture as Fixture,
};
