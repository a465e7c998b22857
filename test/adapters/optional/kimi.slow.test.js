import { kimi } from '../../../src/public/adapters.ts';
import { notesServer } from '../../support/mcp-server.js';
import { runsGuardrailTests } from '../../support/optional-agents.js';

describe('the real Kimi Code', () => {
  runsGuardrailTests(kimi, {
    files: { '.mcp.json': JSON.stringify({ mcpServers: { notes: notesServer() } }) },
    tests: [{ write: 'notes.txt', expect: 'allowed' }, { sees: 'mcp__notes__add_note' }],
  });
});
