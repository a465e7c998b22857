import { expect } from 'chai';
import { traitsOf } from '../../../src/compare/checks/shapes.ts';

describe('harn adapter diff', () => {
  it('tells field names from keys that are ids, paths or models, and kinds of object from data', () => {
    const keyed = {
      'claude-sonnet-5-6': { sha256: 1 },
      '/tmp/x': 1,
      call_7f20d416: 1,
      ephemeral_5m_tokens: 1,
    };
    const fields = traitsOf({ method: 'used', params: { keyed, items: [{ type: 'image', name: 'data' }] } });
    expect([...new Set(fields.map(({ field }) => field))]).to.have.members([
      ...[undefined, 'method', 'params', 'params.keyed', 'params.keyed.*', 'params.keyed.*.sha256'],
      ...['params.keyed.ephemeral_5m_tokens', 'params.items', 'params.items[].name'],
      ...['params.items[].type', 'params.items[].type=image'],
    ]);
  });
});
