import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { runTurn } from '../../../src/public/index.ts';
import { callsThen, realVendor, scriptModel } from '../../support/model.js';
import { createWorld } from '../../support/world.js';

/** An MCP server with one tool, which needs no approval. */
const NOTES_SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'notes', version: '1' } },
    'tools/list': { tools: [{ name: 'ping', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }] },
    'tools/call': { content: [{ type: 'text', text: 'pong-from-notes' }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }));
});`;

describe('the scripted model, with the real CLIs', () => {
  for (const adapter of [claudeCode, codex]) {
    it(`makes two calls in one reply to ${adapter.profile.id}, and shows their results and the prompt`, async () => {
      const call = ['first', 'second'].map((word) => adapter.redirect.shell(`echo ${word}-output`));
      const { server, turn } = await realVendor(adapter, ({ toolResults }) =>
        toolResults === 0 ? { text: 'Both.', call } : { text: 'Done.' },
      );
      const { sessionId } = await turn({ prompt: 'Run both.', policy: { shell: 'allow' } });
      expect(server.requests.map(({ prompt, toolResults }) => ({ prompt, toolResults }))).to.eql([
        { prompt: 'Run both.', toolResults: 0 },
        { prompt: 'Run both.', toolResults: 2 },
      ]);
      const { results } = server.requests[1];
      expect(results.map(({ text }) => /\w+-output/.exec(text)?.[0])).to.have.members([
        'first-output',
        'second-output',
      ]);
      expect(results[0].callId).not.to.equal(results[1].callId);

      await turn({ prompt: 'And then?', resume: sessionId });
      expect(server.requests.at(-1).prompt).to.equal('And then?');
    });
  }

  it('serves both CLIs from one home, and shows system text, tools and caching', async () => {
    const world = createWorld({ vendors: true });
    const server = await scriptModel(world, [claudeCode, codex]);
    const requestOf = async (adapter, more) => {
      await runTurn(adapter, {
        prompt: 'My words.',
        cwd: world.cwd,
        env: world.env,
        subscriptionOnly: false,
        ...more,
      });
      return server.requests.at(-1);
    };

    const claude = await requestOf(claudeCode);
    expect(claude.system).to.include('You are a Claude agent').and.not.include('My words.');
    expect(claude.tools).to.deep.include({ name: 'Bash' });
    expect(claude.cacheMarkers).to.include('system.1');

    const nested = await requestOf(codex);
    expect(nested.system).to.include('You are Codex').and.not.include('My words.');
    expect(nested.tools).to.deep.include({ name: 'exec', namespace: 'functions' });
    expect(nested.cacheKey).to.be.a('string').and.equal(nested.body.prompt_cache_key);

    const flat = await requestOf(codex, { model: codex.redirect.model.id });
    expect(flat.tools).to.deep.include({ name: 'exec_command' });
  });

  it("calls a tool of Codex's MCP server by its namespace", async () => {
    const script = callsThen([{ namespace: 'mcp__notes', name: 'ping', input: {} }]);
    const { world, server, turn } = await realVendor(codex, script);
    const command = world.program('notes', NOTES_SERVER);
    appendFileSync(
      join(world.home, '.codex/config.toml'),
      `[mcp_servers.notes]\ncommand = "${command}"\nrequired = true\n`,
    );
    await turn();
    expect(server.requests.at(-1).results[0].text).to.include('pong-from-notes');
  });
});
