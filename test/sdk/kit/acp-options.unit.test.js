import { expect } from 'chai';
import { STANDARD_HOST } from '../../../src/turn/host.ts';
import { converse, GREETING, helped } from '../../support/acp-agent.js';

const greeting = (agentCapabilities) => ({ ...GREETING, agentCapabilities });
const STDIO = { type: 'stdio', command: '/bin/notes', args: ['-q'], env: { TOKEN: 'one' } };
const HTTP = { type: 'http', url: 'http://127.0.0.1:1/mcp', headers: { 'x-token': 'two' } };
const PER_PROMPT = { covers: 'prompt', inputIncludesCache: false, outputIncludesThoughts: true };

describe('the ACP helper, with a full turn', () => {
  it('gives the session its MCP servers, and names their tools', () => {
    const agent = converse(helped(), { mcpServers: { notes: STDIO, web: HTTP } });
    agent.reply(greeting({ mcpCapabilities: { http: true } }));
    expect(agent.lastParams().mcpServers).to.eql([
      { name: 'notes', command: '/bin/notes', args: ['-q'], env: [{ name: 'TOKEN', value: 'one' }] },
      { type: 'http', name: 'web', url: HTTP.url, headers: [{ name: 'x-token', value: 'two' }] },
    ]);
    agent.reply({ sessionId: 's' });
    agent
      .call('a', { kind: 'other', name: 'mcp__notes__ping' })
      .call('b', { kind: 'fetch', name: 'web_fetch' });
    expect(agent.events('tool').map(({ name, kind }) => ({ name, kind }))).to.eql([
      { name: 'notes/ping', kind: 'mcp' },
      { name: 'web_fetch', kind: 'web' },
    ]);
  });

  for (const [message, request] of [
    ['The agent takes no MCP servers over HTTP.', { mcpServers: { web: HTTP } }],
    ['The agent cannot list its sessions.', { continue: true }],
    ['The agent cannot fork a session.', { resume: 'old', fork: true }],
  ]) {
    it(`fails before the prompt: ${message}`, () => {
      const agent = converse(helped(), request).reply(GREETING);
      expect({ message: agent.result().error.message, methods: agent.methods() }).to.eql({
        message,
        methods: ['initialize'],
      });
    });
  }

  it('takes rules that allow MCP tools, and refuses the scoped rules that it cannot keep', () => {
    const { plan } = helped({ launch: ({ policy }) => ({ args: Object.keys(policy) }) });
    const planned = (policy) => plan({ prompt: 'Go.', cwd: '/workspace', policy }, STANDARD_HOST);
    expect(planned({ 'mcp:notes/ping': 'allow', shell: 'deny' }).args).to.eql(['shell']);
    expect(planned({ 'read:.env': 'deny' }).refusal).to.include('the deny rule "read:.env" cannot be kept');
    expect(planned({ mcp: 'ask' }).refusal).to.include('the ask rule "mcp"');
  });

  it("forks this folder's latest session, from whichever page it is on", () => {
    const agent = converse(helped(), { continue: true, fork: true });
    const listed = (sessionId, day, cwd = '/workspace') => ({
      sessionId,
      cwd,
      updatedAt: `2026-01-0${day}T00:00:00Z`,
    });
    agent.reply(greeting({ sessionCapabilities: { list: {}, fork: {} } }));
    agent.reply({ sessions: [listed('old', 1), listed('foreign', 9, '/other')], nextCursor: 'more' });
    agent.reply({ sessions: [listed('latest', 2)] });
    expect({ method: agent.methods().at(-1), from: agent.lastParams().sessionId }).to.eql({
      method: 'session/fork',
      from: 'latest',
    });
    expect(agent.reply({ sessionId: 's' }).text('Hi.').end().result()).to.include({
      ok: true,
      sessionId: 's',
    });
  });

  it('gives a second prompt its own share of running totals', () => {
    const agent = converse(helped({ usage: { ...PER_PROMPT, covers: 'process' } })).open();
    const spend = (amount, inputTokens) =>
      agent
        .update('usage_update', { cost: { amount, currency: 'USD' } })
        .text('Hi.')
        .end({ usage: { inputTokens, outputTokens: inputTokens / 10 } });
    spend(1, 100);
    agent.control({ type: 'prompt', text: 'More.' });
    spend(3, 300);
    expect(agent.events('usage').at(-1)).to.deep.include({
      costUsd: 2,
      usage: { inputTokens: 200, outputTokens: 20 },
    });
  });

  it('lets a leading command run only with the option', () => {
    const sent = (commands) =>
      converse(helped(), { prompt: '/init', commands }).open().lastParams().prompt[0].text;
    expect({ with: sent(true), without: sent() }).to.eql({ with: '/init', without: '\u200b/init' });
  });
});

describe('the ACP helper loses nothing', () => {
  it('keeps a link and a resource in the answer, warns of an image, and passes on no empty delta', () => {
    const agent = converse(helped()).open().text('See ').text('');
    for (const content of [
      { type: 'resource_link', name: 'a.md', uri: 'file:///a.md' },
      { type: 'resource', resource: { uri: 'file:///b', text: ' and b' } },
      { type: 'image', data: '', mimeType: 'image/png' },
    ])
      agent.update('agent_message_chunk', { content });
    const { text, warnings } = agent.end().result();
    expect({ text, warnings, deltas: agent.events('text_delta').length }).to.eql({
      text: 'See [a.md](file:///a.md) and b',
      warnings: ['The answer held content that is not text (image), which is left out.'],
      deltas: 3,
    });
  });

  it('finds a model option by its id, and reports a change of model', () => {
    const options = (currentValue) => ({ configOptions: [{ id: 'model', currentValue }] });
    const agent = converse(helped(), { model: 'big' }).open(options('small')).reply(options('big'));
    const { model, warnings } = agent
      .update('config_option_update', options('small'))
      .text('Hi.')
      .end()
      .result();
    expect({ model, warnings }).to.eql({ model: 'small', warnings: ['The agent used small, not big.'] });

    const unasked = converse(helped()).open(options('big')).update('config_option_update', options('small'));
    expect(unasked.result().warnings).to.eql(['The agent changed its model from big to small.']);
  });

  it("reports a dialect's tokens when the response has none, and an update that follows the response", () => {
    const dialect = () => ({
      message: ({ result }) => result && { extraUsage: { inputTokens: 7, outputTokens: 2 } },
    });
    const agent = converse(helped({ dialect })).open().text('Hi.').end();
    const { usage, context, costUsd } = agent
      .update('usage_update', { used: 9, size: 100, cost: { amount: 1, currency: 'USD' } })
      .result();
    expect({ usage, context, costUsd }).to.eql({
      usage: { inputTokens: 7, outputTokens: 2 },
      context: { usedTokens: 9, windowTokens: 100 },
      costUsd: 1,
    });
  });

  it('asks for notices and compactions, and reports them', () => {
    const agent = converse(helped());
    expect(agent.lastParams().clientCapabilities.session).to.eql({ notices: {}, compaction: {} });
    agent.open().update('notice', { severity: 'error', title: 'No server', description: 'notes exited' });
    for (const status of ['in_progress', 'in_progress', 'completed'])
      agent.update('compaction_update', { compactionId: 'c', status });
    expect({
      warnings: agent.result().warnings,
      phases: agent.events('compaction').map(({ phase }) => phase),
    }).to.eql({
      warnings: ['No server: notes exited'],
      phases: ['started', 'completed'],
    });
  });

  it("lets a dialect answer the agent's own request", () => {
    const dialect = () => ({
      request: (method) => (method === 'own/ask' ? { result: { items: [] } } : undefined),
    });
    const agent = converse(helped({ dialect }))
      .open()
      .say({ id: 7, method: 'own/ask' })
      .say({ id: 8, method: 'other' });
    expect(agent.sent.slice(-2).map(({ result, error }) => result ?? error.code)).to.eql([
      { items: [] },
      -32601,
    ]);
  });

  for (const [code, error] of [
    ['auth', { code: -32603, message: 'Internal error', data: { details: '401 No such key' } }],
    ['interrupted', { code: -32800, message: 'Request cancelled' }],
    [
      'context_overflow',
      { code: 400, message: 'The input token count (9) exceeds the maximum number of tokens allowed (8).' },
    ],
  ]) {
    it(`calls "${error.message}" ${code}`, () => {
      expect(converse(helped()).open().reject(error).result().error.code).to.equal(code);
    });
  }

  it('blames a token limit on the context only when that is full', () => {
    const codeAt = (used) =>
      converse(helped())
        .open()
        .update('usage_update', { used, size: 100 })
        .end({ stopReason: 'max_tokens' })
        .result().error.code;
    expect({ full: codeAt(99), roomy: codeAt(10) }).to.eql({ full: 'context_overflow', roomy: 'vendor' });
  });
});
