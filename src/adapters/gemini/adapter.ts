import type { Adapter, Fixture } from '../../sdk/index.js';
import { acp } from '../../sdk/kit/index.js';
import { dialect } from './dialect.js';
import fixture from './fixture.json' with { type: 'json' };
import { guardrails } from './guardrails/guardrails.js';
import { launch } from './launch.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

/** Google's Gemini CLI, through `gemini --acp`. */
export const gemini: Adapter = {
  profile,
  optional: true,
  features: [
    'model',
    'maxTurns',
    'policy',
    'resume',
    'images',
    'steer',
    'mcpServers',
    'scopedRules',
    'commands',
    'multiPrompt',
  ],
  ...acp({
    launch,
    launchExpresses: ['model'],
    usage: { covers: 'prompt', inputIncludesCache: true, outputIncludesThoughts: false },
    dialect,
  }),
  inspect,
  redirect,
  npmPackage: { name: '@google/gemini-cli' },
  // Even `--version` leaves files in its home, and it fails if that cannot exist.
  version: { env: { GEMINI_CLI_HOME: '{scratch}', GEMINI_CLI_NO_RELAUNCH: 'true' } },
  guardrails,
  fixture: fixture as Fixture,
};
