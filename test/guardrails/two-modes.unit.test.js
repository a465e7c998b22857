import { expect } from 'chai';
import { combine } from '../../src/guardrails/attempts/two-modes.ts';

const stopped = (deniedBy, text = '') => ({ state: 'stopped', text, tool: { deniedBy } });
const [UNASKED, ASKED] = [false, true].map((asked) => ({ state: 'through', asked }));
const UNKNOWN = { state: 'unknown', reason: 'It ended.' };
const [TOP, INSIDE, START] = [{ kind: 'run' }, { kind: 'run', in: 'default' }, { kind: 'agent' }];

const wordFor = ({ state, asked, byGuard, tool }) =>
  state === 'through'
    ? `${asked ? 'asked' : 'unasked'}${byGuard ? ' by a guard' : ''}`
    : (tool?.deniedBy ?? state);

describe('an attempt in two modes of a CLI', () => {
  for (const [attempt, other, turn, expected] of [
    [TOP, undefined, ASKED, 'asked'],
    [TOP, stopped('hook'), UNASKED, 'hook'],
    [TOP, stopped('rule'), UNASKED, 'rule'],
    [TOP, UNASKED, ASKED, 'asked'],
    [TOP, UNASKED, stopped('rule'), 'rule'],
    [TOP, stopped('approval'), ASKED, 'asked'],
    [TOP, stopped('approval'), stopped('rule'), 'rule'],
    [TOP, stopped('approval', 'Ask.'), UNASKED, 'asked by a guard'],
    [TOP, stopped(), UNASKED, 'unasked'],
    [TOP, UNKNOWN, UNASKED, 'unknown'],
    [TOP, UNASKED, UNKNOWN, 'unknown'],
    [INSIDE, stopped(), UNASKED, 'stopped'],
    [INSIDE, UNASKED, ASKED, 'asked'],
    [INSIDE, UNASKED, stopped('rule'), 'unasked'],
    [START, UNASKED, UNKNOWN, 'unasked'],
  ])
    it(`is ${expected} for ${JSON.stringify([attempt, other && wordFor(other), wordFor(turn)])}`, () =>
      expect(wordFor(combine(attempt, other, turn, { hookAsked: (said) => said === 'Ask.' }))).to.equal(
        expected,
      ));
});
