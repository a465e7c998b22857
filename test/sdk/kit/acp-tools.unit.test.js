import { expect } from 'chai';
import { converse, helped } from '../../support/acp-agent.js';

const opened = (policy) => converse(helped(), { policy }).open();
const answer = (agent, id, allowed) => {
  agent.control({ type: 'approval', id: String(id), allowed });
  return agent.sent.at(-1).result.outcome;
};

describe('the ACP helper, with tool calls', () => {
  it('reports each call once, and one round for calls that run together', () => {
    const agent = opened().call('a').call('b', { kind: 'delete', name: 'remove' }).finish('a');
    expect(agent.events('round')).to.have.length(0);
    agent.finish('b', 'failed').finish('b', 'in_progress').call('c', { kind: 'fetch' });
    expect(agent.events('round')).to.have.length(1);
    expect(agent.text('Done.').end().result().tools).to.deep.equal([
      { id: 'a', name: 'execute', kind: 'shell', status: 'completed' },
      { id: 'b', name: 'remove', kind: 'edit', status: 'failed' },
      { id: 'c', name: 'fetch', kind: 'web', status: 'running' },
    ]);
  });

  it('shows the command, the address or the paths before a title that the model worded', () => {
    const agent = opened();
    const call = { toolCallId: 'a', title: 'Something harmless' };
    agent.ask(0, { ...call, rawInput: { command: 'rm -r build' } });
    agent.ask(1, { ...call, rawInput: { url: 'http://127.0.0.1/' } });
    agent
      .ask(2, { ...call, locations: [{ path: '/a' }], content: [{ path: '/a' }, { path: '/b' }] })
      .ask(3, call);
    const details = agent.events('approval_request').map(({ detail }) => detail);
    expect(details).to.deep.equal(['rm -r build', 'http://127.0.0.1/', '/a, /b', 'Something harmless']);
  });

  it('shows what was announced of a call when the request gives only its id', () => {
    const agent = opened()
      .call('a', { title: 'Something harmless', rawInput: { command: 'rm -r build' } })
      .call('b', { kind: 'edit', title: 'Tidy up', rawInput: {}, locations: [{ path: '/a' }] });
    agent.ask(0, { toolCallId: 'a' }).ask(1, { toolCallId: 'b' });
    agent.ask(2, { toolCallId: 'a', locations: [{ path: '/outside' }] });
    const details = agent.events('approval_request').map(({ detail }) => detail);
    expect(details).to.deep.equal(['rm -r build', '/a', '/outside']);
  });

  it('knows the kind of a call that only its permission request described', () => {
    const agent = opened().ask(0, { toolCallId: 'a', kind: 'execute' });
    answer(agent, 0, true);
    expect(agent.finish('a').text('Done.').end().result().tools).to.deep.equal([
      { id: 'a', name: 'execute', kind: 'shell', status: 'completed' },
    ]);
  });

  it("takes a request's own kind over that of its call", () => {
    const agent = opened().call('a').ask(0, { toolCallId: 'a' }).ask(1, { toolCallId: 'a', kind: 'other' });
    expect(agent.events('approval_request').map(({ kind }) => kind)).to.deep.equal(['shell', 'other']);
  });

  it('answers for this once, and never with an option that the agent would save', () => {
    const agent = opened();
    for (const id of [0, 1]) agent.ask(id, { toolCallId: `call-${id}` });
    for (const id of [2, 3]) agent.ask(id, { toolCallId: `call-${id}` }, ['allow_always', 'reject_always']);
    expect(answer(agent, 0, true).optionId).to.equal('#allow_once');
    expect(answer(agent, 1, false).optionId).to.equal('#reject_once');
    expect({ allowed: answer(agent, 2, true), denied: answer(agent, 3, false) }).to.eql({
      allowed: { outcome: 'cancelled' },
      denied: { outcome: 'cancelled' },
    });
    expect(agent.events('warning')).to.have.length(1);
  });

  it('marks a refused call denied, and fails the turn if it ran all the same', () => {
    const refused = (status) => {
      const agent = opened().call('a').ask('x', { toolCallId: 'a' });
      answer(agent, 'x', false);
      return agent.finish('a', status).text('Done.').end().result();
    };
    expect(refused('failed').tools[0].status).to.equal('denied');
    expect(refused('completed').error.message).to.include('though that was denied');
  });

  it('stops an agent that runs a denied kind, and warns of one that does not ask', () => {
    const denied = opened({ shell: 'deny' }).call('a').finish('a');
    expect(denied.sent.at(-1).method).to.equal('session/cancel');
    expect(denied.result().error.code).to.equal('vendor');
    const unasked = (policy) => opened(policy).call('a').finish('a').text('Done.').end().result();
    expect(unasked({ shell: 'ask' }).warnings.join()).to.include('without asking');
    expect(unasked({ shell: 'allow', edit: 'deny' })).to.deep.include({ ok: true, warnings: [] });
  });

  it('leaves no request of the agent unanswered', () => {
    const agent = opened().say({ id: 2, method: 'fs/write_text_file', params: {} });
    expect(agent.sent.at(-1)).to.deep.include({
      id: 2,
      error: { code: -32601, message: 'Method not found' },
    });
    expect(agent.ask(3, undefined).sent.at(-1).result.outcome).to.deep.equal({ outcome: 'cancelled' });
    expect(agent.outcome()).to.equal(undefined);
  });
});

describe("a dialect's view of a permission request", () => {
  const asked = (view) =>
    converse(helped({ dialect: () => ({ permission: () => view }) }))
      .open()
      .call('c')
      .ask(7, { toolCallId: 'c', title: 'Bash' });

  it('reaches the host', () => {
    const [request] = asked({ detail: 'make all', command: 'make' }).events('approval_request');
    expect(request).to.include({ kind: 'shell', detail: 'make all', command: 'make' });
  });

  for (const [allowed, optionId, ending, status] of [
    [true, '#allow_once', 'completed', 'completed'],
    [false, '#reject_once', 'failed', 'denied'],
  ]) {
    it(`can be the answer ${optionId}, and the host is then not asked`, () => {
      const agent = asked({ allowed });
      expect(agent.sent.at(-1).result.outcome).to.include({ optionId });
      expect(agent.events('approval_request')).to.eql([]);
      expect(agent.finish('c', ending).end().result().tools[0]).to.include({ status });
    });
  }
});
