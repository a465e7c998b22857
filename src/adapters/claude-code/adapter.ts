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

/** Claude Code, through `claude -p` with stream-json in and out. */
export const claudeCode: Adapter = {
  profile,
  features: [
    'model',
    'effort',
    'maxTurns',
    'sandbox',
    'writableRoots',
    'policy',
    'scopedRules',
    'strict',
    'resume',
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
    'vendorArgs',
    'ephemeral',
    'continue',
    'fork',
    'budgetUsd',
    'budgetTokens',
    'fallbackModel',
  ],
  plan,
  normalize,
  login,
  hooks,
  inspect,
  redirect,
  guardrails,
  oneShot,
  stored,
  npmPackage: {
    name: '@anthropic-ai/claude-code',
    noUpdateEnv: { DISABLE_AUTOUPDATER: '1', DISABLE_UPDATES: '1' },
  },
  fixture: fixture as Fixture,
};
