import { expect } from 'chai';
import { converse, GREETING, helped } from '../../support/acp-agent.js';

describe('the ACP helper, with an agent that has ways of its own', () => {
  it("forks through the agent's own request, and prompts the copy", () => {
    const forkRequest = { method: '_acme/branch', idField: 'copy' };
    const forking = () =>
      converse(helped({ forkRequest }), { resume: 'old', fork: true }).reply(GREETING).reply({});
    const agent = forking().reply({ copy: 'new' }).reply({});
    expect(agent.sent.slice(1).map(({ method, params }) => `${method} ${params.sessionId}`)).to.eql([
      'session/load old',
      '_acme/branch old',
      'session/load new',
      'session/prompt new',
    ]);
    expect(forking().reply({}).result().error.code).to.equal('protocol');
  });

  it('hands a waiting message to an agent that asks for it, and does not send it again', () => {
    const request = (_method, _params, { takeSteers }) => ({ result: takeSteers() });
    const agent = converse(helped({ dialect: () => ({ request }) })).open();
    agent.control({ type: 'steer', text: 'Also this.' });
    agent.say({ id: 'more', method: '_acme/more', params: {} });
    expect(agent.sent.at(-1).result).to.eql(['Also this.']);
    expect(agent.text('Done.').end().result()).to.include({ ok: true, text: 'Done.' });
  });

  it("reports a dialect's tokens while the prompt runs, and the model by its plain id", () => {
    const dialect = () => ({
      message: (_message, update) => update && { extraUsage: { inputTokens: 5, outputTokens: 1 } },
      model: (given) => given.replace('(acme)', ''),
    });
    const option = { id: 'model', category: 'model', currentValue: 'large(acme)' };
    const agent = converse(helped({ dialect, launchExpresses: ['model'] }), { model: 'large' });
    agent
      .open({ configOptions: [option] })
      .text('One')
      .text('Two');
    expect(agent.events('usage').map(({ usage }) => usage.inputTokens)).to.eql([5, 10]);
    expect(agent.end().result()).to.deep.include({ model: 'large', warnings: [] });
  });

  it('ends a message at a call that only a question announced', () => {
    const agent = converse(helped()).open().text('Let me look.');
    agent.ask(1, { toolCallId: 'a', kind: 'execute' }).control({ type: 'approval', id: '1', allowed: true });
    agent.finish('a').text('The ').finish('a').text('answer.').end();
    expect(agent.events('message').map(({ text }) => text)).to.eql(['Let me look.', 'The answer.']);
  });
});
