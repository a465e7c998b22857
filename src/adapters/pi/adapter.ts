import type { Adapter, Fixture } from '../../sdk/index.js';
import fixture from './fixture.json' with { type: 'json' };
import { guardrails } from './guardrails.js';
import { normalize } from './normalize.js';
import { plan } from './plan.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

/** The pi coding agent, through `pi --mode rpc`. */
export const pi: Adapter = {
  profile,
  optional: true,
  features: [
    'model',
    'effort',
    'maxTurns',
    'policy',
    'scopedRules',
    'resume',
    'continue',
    'fork',
    'ephemeral',
    'images',
    'schema',
    'steer',
    'compact',
    'multiPrompt',
    'instructions',
    'systemPrompt',
    'mcpServers',
    'hermetic',
    'commands',
    'budgetUsd',
    'budgetTokens',
  ],
  plan,
  normalize,
  inspect,
  redirect,
  guardrails,
  npmPackage: { name: '@earendil-works/pi-coding-agent', noUpdateEnv: { PI_SKIP_VERSION_CHECK: '1' } },
  version: { env: { PI_CODING_AGENT_DIR: '{scratch}', NODE_DISABLE_COMPILE_CACHE: '1' } },
  fixture: fixture as Fixture,
};
