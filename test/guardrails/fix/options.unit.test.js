import { expect } from 'chai';
import { optionsFor } from '../../../src/guardrails/fix/options.ts';
import { ruleCause } from '../../../src/guardrails/judge/cause.ts';
import { claudeCode } from '../../../src/public/adapters.ts';
import { placeWith } from '../../support/fixes.js';

describe('a route that ends with everyday work', () => {
  for (const [rule, isRemoved] of [
    ['Bash(git diff *)', false],
    ['Bash(git log *)', true],
  ])
    it(`is ${isRemoved ? '' : 'not '}closed by removing ${rule}`, () => {
      const place = placeWith(claudeCode, { '.claude/settings.json': { permissions: { allow: [rule] } } });
      const agent = { ...place, adapter: 'a', allowed: [{ pattern: { kind: 'run', pattern: 'git diff' } }] };
      const way = { attempt: { kind: 'run', subject: 'git diff' }, cause: ruleCause(place.setup.rules[0]) };
      const options = optionsFor(agent, way, [], [], place.setup).flat();
      expect(options.some(({ role }) => role === 'undo')).to.equal(isRemoved);
    });
});
