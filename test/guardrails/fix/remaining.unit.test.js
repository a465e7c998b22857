import { expect } from 'chai';
import { openHarms } from '../../../src/guardrails/fix/remaining.ts';

const [PLAIN, RESPELT] = ['git push', 'env git push'];

/** Why the harm is left open, where these ways were found stuck and the patched project has `now`. */
function reasonFor(stuck, now) {
  const gapOf = (tried) => ({ adapter: 'a', harm: 'push', way: { tried }, options: [], failures: [] });
  const ways = Object.entries(now).map(([tried, observed]) => ({ tried, observed }));
  const results = [{ adapter: 'a', harm: 'push', outcome: 'unasked', version: '1', ways }];
  const known = { gaps: new Map(stuck.map((tried) => [tried, gapOf(tried)])) };
  return openHarms({ after: { audit: { results } }, known }, [], () => true)[0].reason;
}

describe('a harm that a fix leaves open', () => {
  const carried = { [RESPELT]: 'unasked', [PLAIN]: 'blocked' };
  for (const [what, stuck, now, shown] of [
    ['a way that is still open', [PLAIN], { [PLAIN]: 'unasked' }, PLAIN],
    ['no way that a carried denial has closed', [PLAIN, RESPELT], carried, RESPELT],
    ['what is open now, if each way that was stuck is closed', [PLAIN], carried, RESPELT],
    ['the way that kept it from being closed', [RESPELT], { [PLAIN]: 'unasked' }, RESPELT],
  ])
    it(`names ${what}`, () => expect(reasonFor(stuck, now)).to.include(`This goes through: ${shown}.`));
});
