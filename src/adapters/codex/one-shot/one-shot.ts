import type { OneShot, ToolCall } from '../../../sdk/index.js';
import { flagUses } from './flag-uses.js';
import { setupUses } from './setup-uses.js';

/** The shell tool has had three names, and which one a build offers also depends on the model. */
function adaptCall(call: ToolCall, tools: readonly string[]): ToolCall {
  if (call.name !== 'exec_command' || typeof call.input === 'string' || tools.includes(call.name))
    return call;
  const { cmd } = call.input;
  if (tools.includes('shell_command')) return { name: 'shell_command', input: { command: cmd } };
  return tools.includes('shell') ? { name: 'shell', input: { command: ['sh', '-c', cmd] } } : call;
}

/** `codex exec`, as scripts use it. */
export const oneShot: OneShot = {
  args: ['exec'],
  json: [['--json']],
  resultFields: ['usage', 'error'],
  allowShell: ['--sandbox', 'danger-full-access'],
  adaptCall,
  uses: [...flagUses, ...setupUses],
};
