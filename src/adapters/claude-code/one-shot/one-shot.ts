import type { OneShot } from '../../../sdk/index.js';
import { flagUses } from './flag-uses.js';
import { hookUses } from './hook-uses.js';
import { permissionUses } from './permission-uses.js';
import { setupUses } from './setup-uses.js';

/** `claude -p`, as scripts use it. */
export const oneShot: OneShot = {
  args: ['-p'],
  help: ['--help'],
  json: [
    ['--output-format', 'json'],
    ['--output-format', 'stream-json', '--verbose'],
  ],
  resultFields: [
    'is_error',
    'num_turns',
    'duration_ms',
    'total_cost_usd',
    'usage',
    'modelUsage',
    'permission_denials',
    'structured_output',
  ],
  // With a space, this flag would take the prompt for another tool.
  allowShell: ['--allowedTools=Bash'],
  adaptCall: (call, tools) =>
    call.name === 'Agent' && tools.includes('Task') ? { ...call, name: 'Task' } : call,
  uses: [...flagUses, ...permissionUses, ...hookUses, ...setupUses],
};
