import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { pi } from '../../../src/public/adapters.ts';
import { realAgent, statuses } from '../../support/acp-vendors.js';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen } from '../../support/model.js';
import { rehearsesCleanly, runsUnderMock } from '../../support/optional-agents.js';

const { shell, read, mcp } = pi.redirect;

describe('the real pi', () => {
  rehearsesCleanly(pi);
  runsUnderMock(pi, ['pi', '--print', 'Review.']);

  it('holds each call to the rules, however it names a path or reaches a tool', async () => {
    const { world, server, turn } = await realAgent(pi);
    world.write('secret.txt', 'not-for-the-model');
    world.write('open.txt', 'for-the-model');
    server.script = callsThen([
      shell('cat secret.txt'),
      read('@secret.txt'),
      read(`file://${world.path('secret.txt')}`),
      read('open.txt'),
      mcp('kept-notes', 'add_note', { text: 'one' }),
      mcp('notes', 'add_note', { text: 'one' }),
    ]);
    const result = await turn({
      prompt: '/mcp is text here.',
      mcpServers: { 'kept-notes': notesServer(), notes: notesServer({ NOTES_TOKEN: '!echo $HOME' }) },
      policy: { shell: 'deny', 'read:secret.txt': 'deny', 'mcp:kept-notes': 'deny' },
    });
    expect(result.error).to.equal(undefined);
    expect(statuses(result).filter((status) => !status.startsWith('other'))).to.eql([
      'shell denied',
      'read denied',
      'read denied',
      'read completed',
      'mcp denied',
      'mcp completed',
    ]);
    const { holds } = server.requests.at(-1);
    expect(['not-for-the-model', '/mcp is text here.', '!echo $HOME'].map(holds)).to.eql([false, true, true]);
  });

  it('continues the latest conversation in a fork, and fails where there is none', async () => {
    const { world, server, turn } = await realAgent(pi);
    expect((await turn({ continue: true })).error.message).to.include('no conversation to continue');
    expect(server.requests).to.eql([]);
    const { sessionId } = await turn({ prompt: 'The first prompt.' });
    server.script = callsThen([shell('touch made')]);
    const next = await turn({ continue: true, fork: true, policy: { shell: 'deny' } });
    expect({ ok: next.ok, isNew: next.sessionId !== sessionId }).to.eql({ ok: true, isNew: true });
    expect(server.requests.at(-1).holds('The first prompt.')).to.equal(true);
    expect(existsSync(world.path('made'))).to.equal(false);

    const elsewhere = await turn({ resume: sessionId, cwd: world.home });
    expect(elsewhere.error.message).to.include(`belongs to ${world.cwd}`);
  });

  it("leaves the operator's own prompt files out of a hermetic turn", async () => {
    const { world, server, turn } = await realAgent(pi);
    const files = ['SYSTEM.md', 'APPEND_SYSTEM.md', 'AGENTS.md'];
    for (const name of files) world.write(join(world.home, '.pi/agent', name), `own-${name}`);
    await turn();
    await turn({ hermetic: true });
    const loaded = server.requests.map(({ holds }) => files.filter((name) => holds(`own-${name}`)));
    expect(loaded).to.eql([files, []]);
    expect(server.requests[1].system).to.include('coding assistant');
  });

  it('fails on an effort that pi would lower, a dead endpoint and a missing login', async () => {
    const { world, server, turn } = await realAgent(pi);
    expect((await turn({ effort: 'max' })).error.message).to.include('does not take the effort max');
    expect(server.requests).to.eql([]);
    await server.close();
    expect((await turn()).error.code).to.equal('upstream');
    world.write(join(world.home, '.pi/agent/models.json'), '{"providers":{}}');
    expect((await turn()).error.code).to.equal('auth');
  });
});
