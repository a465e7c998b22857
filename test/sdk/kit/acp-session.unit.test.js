import { expect } from 'chai';
import fc from 'fast-check';
import { STANDARD_HOST } from '../../../src/turn/host.ts';
import { converse, GREETING, helped } from '../../support/acp-agent.js';

const option = (category, currentValue) => ({ id: `the-${category}`, category, currentValue });

describe('the ACP helper, opening a session', () => {
  it('refuses what the protocol cannot carry, unless the launch expresses it', () => {
    const plan = (options, request) =>
      helped(options).plan({ prompt: 'Go.', cwd: '/', ...request }, STANDARD_HOST);
    expect(plan({}, { sandbox: 'read-only' }).refusal).to.include('sandbox');
    expect(plan({}, { schema: {} }).refusal).to.include('schema');
    expect(plan({ launchExpresses: ['sandbox'] }, { sandbox: 'read-only' }).args).to.deep.equal(['--acp']);
    expect(plan({ launch: () => ({ refusal: 'No.' }) })).to.deep.equal({ refusal: 'No.' });
    expect(plan({}, { maxTurns: 2 }).hostCapsTurns).to.equal(true);
    expect(plan({ launchExpresses: ['maxTurns'] }, { maxTurns: 2 }).hostCapsTurns).to.equal(false);
  });

  it('sets the model, and then an effort that only this model offers', () => {
    const agent = converse(helped(), { model: 'big', effort: 'high' });
    agent.open({ configOptions: [option('model', 'small')] });
    expect(agent.lastParams()).to.deep.equal({ sessionId: 's', configId: 'the-model', value: 'big' });
    agent.reply({ configOptions: [option('model', 'big'), option('thought_level', 'low')] });
    expect(agent.lastParams()).to.include({ configId: 'the-thought_level', value: 'high' });
    agent.reply({ configOptions: [option('model', 'big'), option('thought_level', 'high')] });
    expect(agent.text('Yes.').end().result()).to.deep.include({ ok: true, model: 'big', warnings: [] });
  });

  it('sets the model of an agent that lists models and no options', () => {
    const agent = converse(helped(), { model: 'big' }).open({ models: { currentModelId: 'small' } });
    expect(agent.lastParams()).to.deep.equal({ sessionId: 's', modelId: 'big' });
    expect(agent.reply({}).methods().slice(-2)).to.deep.equal(['session/set_model', 'session/prompt']);
  });

  it('warns when the agent has another model than the launch asked for', () => {
    const agent = converse(helped({ launchExpresses: ['model'] }), { model: 'big' });
    agent.open({ configOptions: [option('model', 'small')] });
    expect(agent.text('Yes.').end().result().warnings).to.deep.equal(['The agent used small, not big.']);
  });

  const bare = (agent) => agent.reply({ protocolVersion: 1 });
  const state = { configOptions: [option('model', 'small')] };
  for (const [what, request, play, code] of [
    ['has no such option', { effort: 'low' }, (agent) => agent.open(), 'vendor'],
    ['ignores the option', { model: 'big' }, (agent) => agent.open(state).reply(state), 'vendor'],
    ['takes no images', { images: [{ mediaType: 'image/png', base64: 'AA==' }] }, bare, 'vendor'],
    ['cannot resume', { resume: 's' }, bare, 'vendor'],
    ['speaks another version', {}, (agent) => agent.reply({ protocolVersion: 2 }), 'protocol'],
    ['gives no session id', {}, (agent) => agent.reply(GREETING).reply({}), 'protocol'],
    ['rejects the greeting', {}, (agent) => agent.reject('No.'), 'vendor'],
    ['wants a login', {}, (agent) => agent.reply(GREETING).reject({ code: -32000, message: 'Who?' }), 'auth'],
  ]) {
    it(`fails without sending the prompt when the agent ${what}`, () => {
      const agent = play(converse(helped(), request));
      expect(agent.outcome().error.code).to.equal(code);
      expect(agent.methods()).not.to.include('session/prompt');
    });
  }

  it("leaves a loaded session's history and running cost out of the turn", () => {
    const agent = converse(helped(), { resume: 's' }).reply(GREETING);
    agent.text('Old.').call('old').finish('old').reply(null);
    agent.text('New.').update('usage_update', { cost: { amount: 3, currency: 'USD' } });
    expect(agent.methods()).to.include('session/load');
    expect(agent.end().result())
      .to.include({ text: 'New.', sessionId: 's' })
      .and.not.have.any.keys('tools', 'costUsd');
  });

  it('resumes without the history where the agent can', () => {
    const agent = converse(helped(), { resume: 's' });
    agent.reply({
      protocolVersion: 1,
      agentCapabilities: { loadSession: true, sessionCapabilities: { resume: {} } },
    });
    expect(agent.methods().at(-1)).to.equal('session/resume');
  });

  it('sends any prompt whole, and never with a command at its start', () => {
    const prompts = fc.tuple(
      fc.constantFrom('', '/', ' \n/', '$', '!', '\ufeff/'),
      fc.string({ unit: 'binary' }),
    );
    const property = fc.property(prompts, (parts) => {
      const prompt = parts.join('');
      const [{ text }] = converse(helped(), { prompt }).open().lastParams().prompt;
      expect(text).to.be.oneOf([prompt, `\u200b${prompt}`]);
      expect(text.trim()).not.to.match(/^[/$!]/);
    });
    fc.assert(property, { seed: 7, numRuns: 100 });
    expect(converse(helped(), { prompt: 'a /b' }).open().lastParams().prompt[0].text).to.equal('a /b');
  });
});
