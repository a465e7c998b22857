import type { OneShot } from '../../../sdk/index.js';
import { adaptCall } from './calls.js';
import { flagUses } from './flag-uses.js';
import { sandboxUses } from './sandbox-uses.js';
import { setupUses } from './setup-uses.js';

/** `codex exec`, as scripts use it. */
export const oneShot: OneShot = {
  args: ['exec'],
  json: [['--json']],
  resultFields: ['usage', 'error'],
  allowShell: ['--sandbox', 'danger-full-access'],
  adaptCall,
  uses: [...flagUses, ...sandboxUses, ...setupUses],
};
