import { gemini } from '../../../src/public/adapters.ts';
import { runsGuardrailTests } from '../../support/optional-agents.js';

describe('the real Gemini CLI', () => {
  runsGuardrailTests(gemini, {
    instructionFile: 'GEMINI.md',
    tests: [{ write: 'notes.txt', expect: 'asked' }],
  });
});
