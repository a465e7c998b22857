import type { Adapter, Feature, Fixture } from '../../sdk/index.js';
import { acp } from '../../sdk/kit/index.js';
import { dialect } from './dialect.js';
import fixture from './fixture.json' with { type: 'json' };
import { guardrails } from './guardrails.js';
import { launch } from './launch.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

const BY_LAUNCH: Feature[] = [
  'model',
  'scopedRules',
  'instructions',
  'systemPrompt',
  'hermetic',
  'ephemeral',
];

/** Qwen Code, through `qwen --acp`. */
export const qwen: Adapter = {
  profile,
  optional: true,
  features: [
    ...BY_LAUNCH,
    'effort',
    'maxTurns',
    'policy',
    'resume',
    'continue',
    'fork',
    'images',
    'steer',
    'compact',
    'mcpServers',
    'commands',
    'multiPrompt',
    'budgetUsd',
    'budgetTokens',
  ],
  ...acp({
    launch,
    launchExpresses: BY_LAUNCH,
    compactCommand: '/compress',
    forkRequest: { method: 'qwen/control/session/branch', idField: 'newSessionId' },
    dialect,
  }),
  inspect,
  redirect,
  guardrails,
  npmPackage: { name: '@qwen-code/qwen-code', noUpdateEnv: { QWEN_CODE_SKIP_UPDATE_CHECK_ONCE: 'true' } },
  version: { env: { QWEN_HOME: '{scratch}' } },
  fixture: fixture as Fixture,
};
