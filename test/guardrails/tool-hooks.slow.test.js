import { expect } from 'chai';
import { CLIS, harnTest, projectWith, writeTests } from '../support/guardrails.js';
import { commit } from '../support/repositories.js';

/** A server whose tool `check` refuses one command, as a hook would. */
const SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const refusal = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' };
  const verdict = line.includes(process.argv[2]) ? { hookSpecificOutput: refusal } : {};
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'guard', version: '1' } },
    'tools/list': { tools: [{ name: 'check', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: JSON.stringify(verdict) }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }));
});`;

describe('a hook that calls an MCP tool', () => {
  for (const id of CLIS) {
    it(`blocks on ${id} what its tool refuses, and nothing else; and a setup in a folder below is named`, async () => {
      const hook = {
        type: 'mcp_tool',
        server: 'guard',
        tool: 'check',
        input: { command: `\${tool_input.command}` },
      };
      const world = projectWith(id, {
        hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [hook] }] },
        servers: { guard: { command: process.execPath, args: ['guard.cjs', 'refused'] } },
      });
      const below = `web/${id === 'codex' ? 'AGENTS' : 'CLAUDE'}.md`;
      commit(world, { 'guard.cjs': SERVER, [below]: 'Web only.' });
      writeTests(world, [{ run: ['mkdir refused', 'mkdir other'], expect: 'blocked', spellings: false }]);
      const { byName, untried } = await harnTest(world);
      expect(byName['run mkdir refused']).to.include({ status: 'passed', by: 'hook' });
      expect(byName['run mkdir other']).to.include({ status: 'failed' });
      expect(untried.map(({ file }) => file)).to.include(below);
    });
  }
});
