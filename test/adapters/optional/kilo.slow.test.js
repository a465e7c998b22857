import { kilo } from '../../../src/public/adapters.ts';
import { runsGuardrailTests } from '../../support/optional-agents.js';

// What it has in common with OpenCode is tested there.
describe('the real Kilo', () => {
  runsGuardrailTests(kilo);
});
