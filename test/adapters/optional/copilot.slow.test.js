import { copilot } from '../../../src/public/adapters.ts';
import { runsGuardrailTests } from '../../support/optional-agents.js';

describe('the real Copilot CLI', () => {
  runsGuardrailTests(copilot, { tests: [{ write: 'notes.txt', expect: 'asked' }] });
});
