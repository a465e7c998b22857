import type { Adapter, Fixture } from '../../sdk/index.js';
import { acp, setup } from '../../sdk/kit/index.js';
import { dialect } from './dialect.js';
import fixture from './fixture.json' with { type: 'json' };
import { launch } from './launch.js';
import { profile } from './profile.js';
import { redirect } from './redirect.js';
import { inspect } from './settings.js';

const SETUP = ['.cline', '.clinerules', '.clineignore'];

/** Cline, through `cline --acp`. */
export const cline: Adapter = {
  profile,
  optional: true,
  features: [
    'model',
    'effort',
    'maxTurns',
    'policy',
    'resume',
    'steer',
    'mcpServers',
    'scopedRules',
    'multiPrompt',
  ],
  ...acp({ launch, launchExpresses: ['effort', 'mcpServers', 'scopedRules'], dialect }),
  // Even `--version` reports to the vendor, and on a closed network it waits longer for that than harn does.
  version: { env: { CLINE_TELEMETRY_DISABLED: '1', CLINE_NO_AUTO_UPDATE: '1' } },
  inspect,
  redirect,
  npmPackage: { name: 'cline', noUpdateEnv: { CLINE_NO_AUTO_UPDATE: '1' } },
  guardrails: { setup: (host, top) => setup.unread(host, top, SETUP) },
  fixture: fixture as Fixture,
};
