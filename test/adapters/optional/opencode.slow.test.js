import { opencode } from '../../../src/public/adapters.ts';
import { runsGuardrailTests } from '../../support/optional-agents.js';

describe('the real OpenCode', () => {
  runsGuardrailTests(opencode, {
    files: { 'opencode.json': JSON.stringify({ permission: { bash: { 'git push *': 'deny' } } }) },
    tests: [{ run: 'git push origin main', expect: 'blocked' }],
  });
});
