import { expect } from 'chai';
import { cursor } from '../../../src/public/adapters.ts';
import { runTurn, startTurn } from '../../../src/public/index.ts';
import { helped } from '../../support/acp-agent.js';
import { createWorld } from '../../support/world.js';

const STDIO = { type: 'stdio', command: '/bin/notes', args: ['-q'], env: { TOKEN: 'one' } };

/** Asks for permission once it is cancelled, and saves the answer. With `mcpServers`, it answers with their names. */
const LATE_AGENT = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const say = (text) => send({ method: 'session/update', params: { sessionId: 's', update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } } } });
let servers;
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (method === 'initialize') send({ id, result: { protocolVersion: 1 } });
  if (method === 'session/new') servers = params.mcpServers.map(({ name }) => name), send({ id, result: { sessionId: 's' } });
  if (method === 'session/prompt') say([process.argv.slice(2), servers].flat().join(' '));
  if (method === 'session/prompt' && servers.length) send({ id, result: { stopReason: 'end_turn' } });
  if (method === 'session/cancel') send({ id: 9, method: 'session/request_permission', params: { toolCall: { toolCallId: 'c' }, options: [{ kind: 'reject_once', optionId: 'no' }] } });
  if (result) require('node:fs').writeFileSync('answer', result.outcome.outcome), process.exit();
});`;

describe('an ACP agent as a process', () => {
  it('is answered "cancelled" when it asks after a cancel', async () => {
    const world = createWorld();
    world.program('cursor-agent', LATE_AGENT);
    const turn = await startTurn(
      { ...cursor, ...helped() },
      { prompt: 'Go.', cwd: world.cwd, env: world.env },
    );
    for await (const { type } of turn.events) if (type === 'text_delta') turn.interrupt();
    expect(world.read('answer')).to.equal('cancelled');
  });

  it('is how Cursor gets MCP servers, with a warning that they are unchecked', async () => {
    const world = createWorld();
    world.program('cursor-agent', LATE_AGENT);
    const options = {
      prompt: 'Go.',
      cwd: world.cwd,
      env: world.env,
      model: 'm',
      mcpServers: { notes: STDIO },
    };
    const { text, warnings } = await runTurn(cursor, options);
    expect(text).to.equal('--model m acp notes');
    expect(warnings.join()).to.include('does not say whether an MCP server started');
  });
});
