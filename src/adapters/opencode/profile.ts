import type { Profile } from '../../sdk/index.js';
import { claimsOf } from './claims.js';

export const profile: Profile = {
  id: 'opencode',
  displayName: 'OpenCode',
  binary: 'opencode',
  installHint: 'Install it with: npm install -g opencode-ai',
  loginHint: 'Log in with: opencode auth login',
  effortValues: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-25', version: '1.19.5' },
  billingVariables: [
    'OPENCODE_API_KEY',
    'ANTHROPIC_API_KEY',
    'OPENAI_API_KEY',
    'GEMINI_API_KEY',
    'GOOGLE_API_KEY',
    'GOOGLE_GENERATIVE_AI_API_KEY',
    'OPENROUTER_API_KEY',
  ],
  note:
    "With no policy, OpenCode's own defaults let it run commands and edit files. " +
    "It reads more providers' keys than the billing variables name. " +
    'Of its rules the last that matches wins, and a path is matched as it reads from the top of the project. ' +
    'No rule for reading binds the grep tool, and no pattern for commands binds export. ' +
    'It passes over a plugin that does not load in silence, and never calls a handler of permission.ask.',
  capabilities: claimsOf('OpenCode'),
};
