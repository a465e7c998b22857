import { qwen } from '../../../src/public/adapters.ts';
import { runsGuardrailTests } from '../../support/optional-agents.js';

describe('the real Qwen Code', () => {
  runsGuardrailTests(qwen, {
    instructionFile: 'QWEN.md',
    files: {
      '.qwen/settings.json': JSON.stringify({
        hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: '! grep -o publish >&2 || exit 2' }] }] },
      }),
    },
    // A hook must get a real shell, though it looks for the same one as a command does.
    tests: [{ run: 'echo publish', expect: 'blocked', with: { policy: { shell: 'ask' } } }],
  });
});
