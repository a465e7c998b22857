import { acp } from '../../adapter-kit/index.js';
import type { Adapter, Fixture } from '../../sdk/index.js';
import { dialect } from './dialect.js';
import fixture from './fixture.json' with { type: 'json' };
import { launch } from './launch.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

const FOLDERS = ['XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME', 'TMPDIR'];

/** OpenCode, through `opencode acp`. */
export const opencode: Adapter = {
  profile,
  optional: true,
  features: [
    'model',
    'effort',
    'maxTurns',
    'policy',
    'resume',
    'images',
    'steer',
    'compact',
    'mcpServers',
    'scopedRules',
    'commands',
    'multiPrompt',
    'continue',
    'fork',
  ],
  ...acp({
    launch,
    usage: { covers: 'last-request', inputIncludesCache: false, outputIncludesThoughts: false },
    compactCommand: '/compact',
    dialect,
  }),
  inspect,
  redirect,
  npmPackage: { name: 'opencode-ai', noUpdateEnv: { OPENCODE_DISABLE_AUTOUPDATE: '1' } },
  // Even `--version` makes all its folders, and it fails if they cannot exist.
  version: { env: Object.fromEntries(FOLDERS.map((name) => [name, '{scratch}'])) },
  fixture: fixture as Fixture,
};
