import type { Adapter, Fixture } from '../../sdk/index.js';
import { acp } from '../../sdk/kit/index.js';
import { agent, BY_LAUNCH } from './agent.js';
import fixture from './fixture.json' with { type: 'json' };
import { guardrails } from './guardrails/guardrails.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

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
  ...acp(agent),
  inspect,
  redirect,
  guardrails,
  npmPackage: { name: '@qwen-code/qwen-code', noUpdateEnv: { QWEN_CODE_SKIP_UPDATE_CHECK_ONCE: 'true' } },
  version: { env: { QWEN_HOME: '{scratch}' } },
  fixture: fixture as Fixture,
};
