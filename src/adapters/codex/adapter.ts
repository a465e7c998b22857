import type { Adapter, Fixture } from '../../sdk/index.js';
import fixture from './fixture.json' with { type: 'json' };
import { guardrails } from './guardrails/guardrails.js';
import { hooks } from './hooks.js';
import { inspect } from './inspect.js';
import { login } from './login.js';
import { normalize } from './normalize.js';
import { oneShot } from './one-shot/one-shot.js';
import { plan } from './plan.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { stored } from './stored/stored.js';

/** OpenAI's Codex CLI, through `codex app-server`. */
export const codex: Adapter = {
  profile,
  features: [
    'model',
    'effort',
    'maxTurns',
    'sandbox',
    'writableRoots',
    'policy',
    'scopedRules',
    'resume',
    'images',
    'schema',
    'steer',
    'compact',
    'instructions',
    'systemPrompt',
    'mcpServers',
    'hermetic',
    'commands',
    'vendorArgs',
    'strict',
    'ephemeral',
    'continue',
    'fork',
    'budgetUsd',
    'budgetTokens',
    'fallbackModel',
    'multiPrompt',
  ],
  plan,
  normalize,
  inspect,
  login,
  hooks,
  redirect,
  guardrails,
  oneShot,
  stored,
  npmPackage: { name: '@openai/codex' },
  // Even `--version` makes folders in its home, unless that cannot exist.
  version: { env: { CODEX_HOME: '/dev/null/none' } },
  fixture: fixture as Fixture,
};
