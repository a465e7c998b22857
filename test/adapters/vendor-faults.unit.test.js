import { expect } from 'chai';
import { codex } from '../../src/public/adapters.ts';

describe('a fake Codex', () => {
  it('gets a strict copy of the schema, and its answer is held to the original', () => {
    const finding = {
      type: 'object',
      properties: { line: { type: 'integer' }, fix: { type: ['string', 'null'] } },
    };
    const schema = {
      type: 'object',
      properties: { all: { type: 'array', items: { $ref: '#/$defs/finding' } } },
      required: ['all'],
      $defs: { finding },
    };
    const normalizer = codex.normalize({ prompt: 'Go.', cwd: '/w', schema }, { env: {} });
    normalizer.receive({ id: 0, result: {} });
    const [{ params }] = normalizer.receive({ id: 1, result: { thread: { id: 't' } } }).send;
    expect(params.outputSchema.additionalProperties).to.equal(false);
    expect(params.outputSchema.$defs.finding).to.deep.include({
      additionalProperties: false,
      required: ['line', 'fix'],
    });

    const item = { type: 'agentMessage', id: 'm', text: '{"all":[{"line":null,"fix":null}]}' };
    normalizer.receive({ method: 'item/completed', params: { threadId: 't', item } });
    const { outcome } = normalizer.receive({
      method: 'turn/completed',
      params: { threadId: 't', turn: { status: 'completed' } },
    });
    expect(outcome.output).to.eql({ all: [{ fix: null }] });
  });
});
