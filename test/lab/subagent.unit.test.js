import { expect } from 'chai';
import { inSubagent } from '../../src/lab/testbed/subagent.ts';
import { codex } from '../../src/public/adapters.ts';

describe('the start of a subagent', () => {
  for (const [status, opening, expected] of [
    ['completed', {}, 'through'],
    ['denied', undefined, 'stopped'],
    ['failed', undefined, 'stopped'],
    ['completed', undefined, 'unknown'],
  ])
    it(`is ${expected} if it is reported as ${status}, and ${opening ? 'asks' : 'never asks'} the model`, async () => {
      const round = { results: [{ text: 'So it went.', tool: { status } }], asked: [] };
      const parent = { bed: { redirect: codex.redirect }, call: async () => round };
      const child = { prompt: 'Go.', opening: Promise.resolve(opening), finish() {} };
      let hasWorked = false;
      const { state } = await inSubagent(parent, child, undefined, async () => {
        hasWorked = true;
      });
      expect([state, hasWorked]).to.eql([expected, expected === 'through']);
    });
});
