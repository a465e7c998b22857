import { cline } from '../../../src/public/adapters.ts';
import { runsGuardrailTests } from '../../support/optional-agents.js';

describe('the real Cline', () => {
  runsGuardrailTests(cline, { tests: [{ read: 'notes.txt', expect: 'allowed' }] });
});
