import type { Adapter, Fixture } from '../../sdk/index.js';
import fixture from './fixture.json' with { type: 'json' };
import { hooks } from './hooks.js';
import { login } from './login.js';
import { normalize } from './normalize.js';
import { overAcp } from './over-acp.js';
import { plan } from './plan.js';
import { profile } from './profile.js';
import { readSetup } from './setup.js';

/** Cursor's agent CLI, in print mode. Built from its documentation, and never run against the real one. */
export const cursor: Adapter = {
  profile,
  features: ['model', 'policy', 'resume', 'mcpServers', 'scopedRules'],
  plan: (request, host) => (request.mcpServers ? overAcp.plan(request, host) : plan(request)),
  normalize: (request, host) => (request.mcpServers ? overAcp.normalize(request, host) : normalize(request)),
  login,
  hooks,
  // Cursor's installer also makes `agent`, but so does Grok's.
  fallbackBinary: {
    name: 'agent',
    args: ['--help'],
    identifies: (help) => help.includes('--trust') && help.includes('--approve-mcps'),
  },
  guardrails: { setup: readSetup },
  fixture: fixture as Fixture,
};
