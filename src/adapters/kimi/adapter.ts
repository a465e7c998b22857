import type { Adapter, Fixture } from '../../sdk/index.js';
import { acp, setup } from '../../sdk/kit/index.js';
import { dialect } from './dialect.js';
import fixture from './fixture.json' with { type: 'json' };
import { launch } from './launch.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

const SETUP = ['.kimi-code', '.kimi'];

/** Moonshot's Kimi Code, through `kimi acp`. */
export const kimi: Adapter = {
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
    'mcpServers',
    'scopedRules',
    'commands',
    'multiPrompt',
    'continue',
    'fork',
  ],
  ...acp({ launch, dialect }),
  inspect,
  redirect,
  npmPackage: { name: '@moonshot-ai/kimi-code', noUpdateEnv: { KIMI_CODE_NO_AUTO_UPDATE: '1' } },
  guardrails: { setup: (host, top) => setup.unread(host, top, SETUP) },
  fixture: fixture as Fixture,
};
