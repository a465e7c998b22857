import type { Adapter, Fixture } from '../../sdk/index.js';
import { acp } from '../../sdk/kit/index.js';
import { dialect, SUBSCRIPTION } from './dialect.js';
import fixture from './fixture.json' with { type: 'json' };
import { guardrails } from './guardrails/guardrails.js';
import { launch } from './launch.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';

/** GitHub Copilot CLI, through `copilot --acp`. */
export const copilot: Adapter = {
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
  ],
  ...acp({
    launch,
    launchExpresses: ['model', 'effort', 'mcpServers'],
    usage: { covers: 'process', inputIncludesCache: true, outputIncludesThoughts: true },
    compactCommand: '/compact',
    clientMeta: SUBSCRIPTION,
    dialect,
  }),
  inspect: ({ env }) => ({ customEndpoint: Boolean(env.COPILOT_PROVIDER_BASE_URL) }),
  redirect,
  npmPackage: { name: '@github/copilot', noUpdateEnv: { COPILOT_AUTO_UPDATE: 'false' } },
  // `--version` first unpacks over 200 MB into the home folder.
  version: { args: ['--binary-version'] },
  guardrails,
  fixture: fixture as Fixture,
};
