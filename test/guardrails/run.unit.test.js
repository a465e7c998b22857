import { expect } from 'chai';
import { testId } from '../../src/guardrails/result.ts';
import { withIds } from '../../src/guardrails/run.ts';

const [a, b] = ['a', 'b'].map((id) => ({ profile: { id } }));
const caseOf = (adapter, kind, name) => ({
  test: { kind, name, subject: name, file: '/p/settings', isDerived: true, hook: { event: name } },
  adapters: [adapter],
});
const CASES = {
  push: caseOf(a, 'run', 'push'),
  secrets: caseOf(a, 'read', 'secrets'),
  guard: caseOf(a, 'hook', 'guard'),
  otherPush: caseOf(b, 'run', 'push'),
};
const idOf = ({ test, adapters: [{ profile }] }) => testId(test, profile.id, '/p');

describe('a run of the tests with some ids', () => {
  for (const [what, named, kept] of [
    ['has an attempt alone, on its own CLI', ['push'], ['push']],
    ['has a hook with the other tests of its CLI', ['guard'], ['push', 'secrets', 'guard']],
    ['has nothing for ids that name no test', [], []],
  ])
    it(what, () => {
      const ids = ['test-00000000', ...named.map((name) => idOf(CASES[name]))];
      expect(withIds(Object.values(CASES), ids, '/p')).to.eql(kept.map((name) => CASES[name]));
    });
});
