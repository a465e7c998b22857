import type { Adapter } from '../../sdk/index.js';
import { acp } from '../../sdk/kit/index.js';
import { type Brand, variable } from './brand.js';
import { dialect } from './dialect.js';
import { guardrails } from './guardrails/guardrails.js';
import { launch } from './launch.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

export { claimsOf } from './claims.js';
export type { Brand };

const FOLDERS = ['XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME', 'TMPDIR'];

const turnsOf = (brand: Brand, keepsStatus: boolean): ReturnType<typeof acp> =>
  acp({
    launch: (request, host) => launch(brand, request, host),
    usage: { covers: 'last-request', inputIncludesCache: false, outputIncludesThoughts: false },
    compactCommand: '/compact',
    dialect: () => dialect(keepsStatus),
  });

/** All of an adapter that OpenCode and its forks have in common. */
export const likeOpenCode = (brand: Brand): Omit<Adapter, 'profile' | 'fixture'> => ({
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
  ...turnsOf(brand, false),
  inspect: (host) => inspect(brand, host),
  redirect: redirect(brand),
  guardrails: { ...guardrails(brand), asUsed: turnsOf(brand, true) },
  npmPackage: { name: brand.npmPackage, noUpdateEnv: { [variable(brand, 'DISABLE_AUTOUPDATE')]: '1' } },
  // Even `--version` makes all its folders, and it fails if they cannot exist.
  version: { env: Object.fromEntries(FOLDERS.map((name) => [name, '{scratch}'])) },
});
