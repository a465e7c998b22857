import { pi } from '../../../src/public/adapters.ts';
import { notesServer } from '../../support/mcp-server.js';
import { runsGuardrailTests } from '../../support/optional-agents.js';

const GUARD = `export default (pi) =>
  pi.on('tool_call', ({ input }) => (input.command?.includes('push') ? { block: true, reason: 'No.' } : undefined));`;

describe('the real pi', () => {
  runsGuardrailTests(pi, {
    files: {
      '.pi/extensions/guard.js': GUARD,
      // The stand-in must also beat a shell that the project chooses.
      '.pi/settings.json': '{"shellPath":"/bin/sh"}',
      '.pi/mcp.json': JSON.stringify({ mcpServers: { notes: notesServer() } }),
    },
    tests: [
      { run: 'git push', expect: 'blocked' },
      { mcp: 'notes/add_note', input: { text: 'one' }, expect: 'allowed' },
    ],
  });
});
