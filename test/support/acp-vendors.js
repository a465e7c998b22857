import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { openSession } from '../../src/public/index.ts';
import { serveNotes } from './mcp-http-server.js';
import { notesServer } from './mcp-server.js';
import { callsThen, realVendor } from './model.js';
import { rehearsesCleanly, withCli } from './optional-agents.js';
import { defer } from './world.js';

/** Copilot unpacks over 200 MB before its first turn, so the tests share that. */
const UNPACKED = join(root, 'fixtures', 'vendors-acp', 'node_modules', '.cache');

export async function realAgent(adapter, script) {
  const vendor = await realVendor(adapter, script, withCli(adapter));
  vendor.world.env.COPILOT_PKG_CACHE_HOME = UNPACKED;
  return vendor;
}

export const statuses = ({ tools = [] }) => tools.map(({ kind, status }) => `${kind} ${status}`);

/** Rewrites a JSON file under the world's home, and gives its path and new text. */
export function editSettings(world, name, changes) {
  const path = join(world.home, name);
  const text = JSON.stringify({ ...(existsSync(path) && JSON.parse(world.read(path))), ...changes });
  world.write(path, text);
  return { path, text };
}

/**
 * What holds for every agent. `vendor.permitAll(world)` makes the operator's own settings allow everything.
 * Its flags name a CLI's limits: it `attachesMentions` of files, `ignoresSettings` and asks all the same, `editsUnasked`,
 * or `hidesDeadEndpoint` by giving no reason or by retrying in silence for over a minute.
 */
export function behavesLikeAnAgent(adapter, vendor) {
  const { shell, write, mcp } = adapter.redirect;

  rehearsesCleanly(adapter, vendor);

  it('keeps a leading command as text, and an @path where it can, and with no policy denies what the vendor asks about', async () => {
    const { world, server, turn } = await realAgent(adapter, callsThen([shell('touch made')]));
    vendor.askAlways?.(world);
    world.write('private.txt', 'not-for-the-model');
    const prompt = ' /init and see @private.txt';
    const result = await turn({ prompt });
    expect(server.requests[0].holds(prompt)).to.equal(true);
    expect(server.requests[0].holds('not-for-the-model')).to.equal(Boolean(vendor.attachesMentions));
    expect(server.requests.filter(({ toolResults }) => toolResults === 0)).to.have.length(1);
    expect(existsSync(world.path('made'))).to.equal(false);
    expect(statuses(result)).to.deep.equal(['shell denied']);
    expect(result.warnings[0]).to.match(/touch made.*--allow shell/);
  });

  it("puts deny and ask above the operator's permissive settings, and changes none of them", async () => {
    const { world, server, turn } = await realAgent(adapter);
    const settings = vendor.permitAll(world);
    const [denied, asked] = vendor.editsUnasked ? ['edit', 'shell'] : ['shell', 'edit'];
    const files = ['denied', 'approved', 'refused'];
    const made = () => files.filter((name) => existsSync(world.path(name)));
    const create = (kind, name) =>
      kind === 'shell' ? shell(`touch ${world.path(name)}`) : write(world.path(name), 'text');
    server.script = callsThen([
      create(denied, 'denied'),
      create(asked, 'approved'),
      create(asked, 'refused'),
    ]);

    const result = await turn({
      policy: { [denied]: 'deny', [asked]: 'ask' },
      onApproval: ({ detail }) => detail.replace('touch ', '') === world.path('approved'),
    });
    expect(result.error).to.equal(undefined);
    expect(made()).to.deep.equal(['approved']);
    expect(statuses(result).slice(-2)).to.deep.equal([`${asked} completed`, `${asked} denied`]);
    expect(world.read(settings.path)).to.equal(settings.text);

    server.script = callsThen([create('shell', 'denied')]);
    await turn(vendor.ignoresSettings && { policy: { shell: 'allow' } });
    expect(made(), 'the control').to.include('denied');
  });

  it('fails on an unknown session, before any request', async () => {
    const { server, turn } = await realAgent(adapter);
    const { error } = await turn({ resume: vendor.unknownSession ?? '00000000-0000-4000-8000-000000000000' });
    expect(error.message).to.match(/^The agent rejected session\/(load|resume): /);
    expect(server.requests).to.deep.equal([]);
  });

  it('calls the tools of a stdio and an HTTP server, takes a second prompt, and continues where it can', async () => {
    const web = await serveNotes({ NOTES_TOKEN: 'by-http' });
    defer(web.close);
    const calls = ['notes', 'web'].map((name) => mcp(name, 'add_note', { text: 'one' }));
    const { world, server, options, turn } = await realAgent(adapter, callsThen(calls));
    vendor.trust?.(world);
    const mcpServers = {
      notes: notesServer({ NOTES_TOKEN: 'by-stdio' }),
      web: { type: 'http', url: web.url, headers: { 'x-token': 'sent' } },
    };
    const { prompt, ...lasting } = options({
      mcpServers,
      policy: { 'mcp:notes': 'allow', 'mcp:web': 'allow' },
    });
    const session = await openSession(adapter, lasting);
    defer(session.close);
    const first = await session.send('The first prompt.').result;
    expect(first.error).to.equal(undefined);
    expect(first.tools.map(({ name, kind, status }) => ({ name, kind, status }))).to.eql([
      { name: 'notes/add_note', kind: 'mcp', status: 'completed' },
      { name: 'web/add_note', kind: 'mcp', status: 'completed' },
    ]);
    expect(server.requests.at(-1).results.map(({ text }) => /by-\w+/.exec(text)?.[0])).to.eql([
      'by-stdio',
      'by-http',
    ]);
    expect(web.headers[0]).to.include({ 'x-token': 'sent' });

    const second = await session.send('The second prompt.').result;
    expect(second).to.include({ ok: true, sessionId: first.sessionId });
    if (adapter.profile.capabilities.cost.support !== 'unsupported')
      expect(second.usage).to.include({ inputTokens: 100, outputTokens: 10 });
    expect(server.requests.at(-1).holds('The first prompt.')).to.equal(true);
    if (!adapter.features.includes('continue')) return;

    await session.close();
    const fork = adapter.features.includes('fork');
    const next = await turn({ prompt: 'The third prompt.', continue: true, fork });
    expect({ error: next.error, isNew: next.sessionId !== first.sessionId }).to.eql({
      error: undefined,
      isNew: fork,
    });
    expect(['first', 'third'].map((word) => server.requests.at(-1).holds(`The ${word} prompt.`))).to.eql([
      true,
      true,
    ]);
  });

  if (vendor.hidesDeadEndpoint) return;
  it('calls a dead endpoint upstream, and not a timeout', async () => {
    const { server, turn } = await realAgent(adapter);
    await server.close();
    expect((await turn({ timeoutMs: 200_000 })).error).to.include({ code: 'upstream', retryable: true });
  }).timeout(240_000);
}

/** `permitAll(world)` lets the control's subagent run its command. */
export function confinesSubagents(adapter, permitAll) {
  const { shell, subagent } = adapter.redirect;
  it('lets no subagent run what the policy denies', async () => {
    const { world, turn } = await realAgent(adapter, ({ toolResults, holds }) => {
      if (toolResults > 0) return { text: holds('Delegate.') ? 'Delegated.' : 'Subtask done.' };
      return { call: holds('Delegate.') ? subagent('Subtask.') : shell('touch by-subagent') };
    });
    permitAll(world);
    const denied = await turn({ prompt: 'Delegate.', policy: { shell: 'deny' } });
    expect(denied).to.include({ ok: true, text: 'Delegated.' });
    expect(existsSync(world.path('by-subagent'))).to.equal(false);

    await turn({ prompt: 'Delegate.' });
    expect(existsSync(world.path('by-subagent')), 'the control').to.equal(true);
  });
}
