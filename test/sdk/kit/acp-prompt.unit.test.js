import { expect } from 'chai';
import fc from 'fast-check';
import { converse, helped } from '../../support/acp-agent.js';

const opened = (options, request) => converse(helped(options), request).open();
const texts = (events) => events.map(({ text }) => text);

describe('the ACP helper, during a prompt', () => {
  it('answers with the last message, without thoughts or what other sessions say', () => {
    const agent = opened().text('Let me ').text('look.').call('a').finish('a');
    agent.text('A draft.', { messageId: '1' }).text('The ', { messageId: '2' });
    agent.update('agent_thought_chunk', { content: { text: 'Hm.' } });
    agent.update('agent_message_chunk', { content: { text: 'Noise.' } }, 'other');
    agent.text('answer.', { messageId: '2' }).end();
    expect(texts(agent.events('message'))).to.deep.equal(['Let me look.', 'A draft.', 'The answer.']);
    expect(agent.result()).to.include({ ok: true, text: 'The answer.' });
  });

  for (const [response, code] of [
    [{ result: { stopReason: 'cancelled' } }, 'interrupted'],
    [{ result: { stopReason: 'max_turn_requests' } }, 'max_turns'],
    [{ result: { stopReason: 'max_tokens' } }, 'vendor'],
    [{ result: { stopReason: 'refusal' } }, 'vendor'],
    [{ result: { stopReason: 'constructor' } }, 'protocol'],
    [{ result: null }, 'protocol'],
    [{ error: { code: 429, message: 'No.' } }, 'rate_limit'],
    [{ error: { code: -32603, message: 'Internal error', data: { details: 'Invalid API key' } } }, 'auth'],
  ]) {
    it(`fails as ${code} on ${JSON.stringify(response)}`, () => {
      expect(
        opened()
          .text('Half')
          .say({ id: 2, ...response })
          .result().error.code,
      ).to.equal(code);
    });
  }

  it('is no success without the response, or without a sign of the model', () => {
    expect(opened().text('Done.').result().error.code).to.equal('protocol');
    expect(opened().end().result().error.message).to.include('without an answer');
    const silent = opened().call('a').finish('a').end().result();
    expect(silent).to.deep.include({ ok: true, warnings: ['The agent ended the turn without an answer.'] });
  });

  it('sends a steer and then a compaction as prompts of their own, and keeps the answer', () => {
    const agent = opened({ compactCommand: '/shrink' });
    agent.control({ type: 'compact' });
    agent.control({ type: 'steer', text: '/also this' });
    expect(agent.text('First.').end().lastParams().prompt[0].text).to.equal('\u200b/also this');
    expect(agent.text('Second.').end().lastParams().prompt[0].text).to.equal('/shrink');
    expect(agent.outcome()).to.equal(undefined);
    expect(agent.text('A summary.').end().result()).to.include({ ok: true, text: 'Second.' });
  });

  it('cancels on an interrupt, settles open requests, and sends no waiting steer', () => {
    const agent = opened().call('a').ask(5, { toolCallId: 'a' });
    agent.control({ type: 'steer', text: 'More.' });
    expect(agent.control({ type: 'interrupt' })).to.equal(true);
    expect(agent.sent.slice(-2)).to.deep.equal([
      { jsonrpc: '2.0', method: 'session/cancel', params: { sessionId: 's' } },
      { jsonrpc: '2.0', id: 5, result: { outcome: { outcome: 'cancelled' } } },
    ]);
    expect(agent.end().methods()).to.deep.equal(['initialize', 'session/new', 'session/prompt']);
  });

  it('sends no prompt after an early interrupt', () => {
    const agent = converse(helped());
    expect(agent.control({ type: 'interrupt' })).to.equal(false);
    expect(agent.open().methods()).not.to.include('session/prompt');
  });

  describe('with a dialect', () => {
    const dialect = () => ({ message: ({ reading }) => reading });

    it('gives up at the third failed request in a row', () => {
      const retry = { reading: { retrying: { code: 'upstream', message: 'Down.' } } };
      const agent = opened({ dialect }).say(retry).say(retry).text('Back.').say(retry).say(retry);
      expect(agent.outcome()).to.equal(undefined);
      expect(agent.events('retry')).to.have.length(4);
      expect(agent.say(retry).sent.at(-1).method).to.equal('session/cancel');
      expect(agent.reply({ stopReason: 'cancelled' }).result().error.code).to.equal('upstream');
    });

    it('drops a restarted reply, and fails a prompt that only seems to end well', () => {
      const agent = opened({ dialect })
        .text('Torn')
        .say({ reading: { discardText: true } })
        .text('Whole.');
      agent.say({ reading: { failure: { code: 'auth', message: 'No.' } } }).end();
      expect(agent.result()).to.include({ ok: false, text: 'Whole.' });
    });
  });

  describe('counting spend', () => {
    const usage = { inputTokens: 100, outputTokens: 10, thoughtTokens: 5, cachedReadTokens: 30 };
    const rules = (covers, inclusive = true) => ({
      usage: { covers, inputIncludesCache: inclusive, outputIncludesThoughts: inclusive },
    });
    const twice = (options) => {
      const agent = opened(options);
      agent.control({ type: 'steer', text: 'Again.' });
      return agent.text('One.').end({ usage }).text('Two.').end({ usage }).result().usage;
    };

    it("follows the agent's way of counting, and reports nothing without one", () => {
      expect(twice(rules('prompt'))).to.deep.equal({
        inputTokens: 140,
        outputTokens: 20,
        cacheReadTokens: 60,
      });
      expect(twice(rules('process'))).to.deep.equal({
        inputTokens: 70,
        outputTokens: 10,
        cacheReadTokens: 30,
      });
      expect(twice(rules('last-request', false))).to.include({ inputTokens: 200, outputTokens: 30 });
      expect(twice({})).to.equal(undefined);
    });

    it('reports neither a part of the tokens nor zeros', () => {
      const partly = opened(rules('last-request')).call('a').finish('a').text('Done.').end({ usage });
      expect(partly.result()).not.to.have.property('usage');
      const zeros = opened(rules('prompt'))
        .text('Done.')
        .end({ usage: { inputTokens: 0, outputTokens: 0 } });
      expect(zeros.result()).not.to.have.property('usage');
    });

    it('reports dollars alone, and warns of a model without a price', () => {
      const costing = (cost) =>
        opened(rules('prompt'))
          .update('usage_update', { used: 9, size: 90, cost })
          .text('Done.')
          .end({ usage })
          .result();
      expect(costing({ amount: 2, currency: 'USD' })).to.deep.include({
        costUsd: 2,
        context: { usedTokens: 9, windowTokens: 90 },
      });
      expect(costing({ amount: 2, currency: 'EUR' })).not.to.have.property('costUsd');
      expect(costing({ amount: 0, currency: 'USD' }).warnings.join()).to.include('no price');
    });
  });

  it('still answers after updates and requests of any shape', () => {
    const value = fc.jsonValue({ maxDepth: 2 });
    const names = 'toolCallId content status kind rawInput locations title used size cost'.split(' ');
    const fields = fc.dictionary(fc.constantFrom(...names), value);
    const kind = fc.constantFrom(
      'tool_call',
      'tool_call_update',
      'agent_message_chunk',
      'usage_update',
      'new',
    );
    const property = fc.property(fc.array(fc.tuple(kind, fields)), (updates) => {
      const agent = opened();
      for (const [type, update] of updates) agent.update(type, update).ask(9, update);
      expect(agent.text('Done.', { messageId: 'last' }).end().result()).to.include({
        ok: true,
        text: 'Done.',
      });
    });
    fc.assert(property, { seed: 7, numRuns: 100 });
  });
});
