import type { Profile } from '../../sdk/index.js';
import { claims } from '../../sdk/kit/index.js';
import { claimsOf } from '../opencode/family.js';

const { unsupported } = claims;

export const profile: Profile = {
  id: 'kilo',
  displayName: 'Kilo',
  binary: 'kilo',
  installHint: 'Install it with: npm install -g @kilocode/cli',
  loginHint: 'Log in with: kilo auth login',
  effortValues: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  verified: { date: '2026-12-29', version: '7.7.7' },
  billingVariables: [
    'KILO_API_KEY',
    'ANTHROPIC_API_KEY',
    'OPENAI_API_KEY',
    'GEMINI_API_KEY',
    'GOOGLE_API_KEY',
    'GOOGLE_GENERATIVE_AI_API_KEY',
    'OPENROUTER_API_KEY',
  ],
  note:
    "With no policy, Kilo's own defaults let it edit files and run common commands, such as cat and mv. " +
    'If its first start finds a config of yours, it allows every command there; a test has the defaults. ' +
    "It loads a project's opencode.json too, and skips a config that is not valid. " +
    "It reads more providers' keys than the billing variables name.",
  capabilities: {
    ...claimsOf('Kilo'),
    filesystemPolicyProjection: unsupported(
      "Kilo's sandbox is a setting of its own, which ACP has no words for. harn leaves it as it is.",
    ),
  },
};
