import { expect } from 'chai';
import fc from 'fast-check';
import { choose, closable, isClosedBy } from '../../../src/guardrails/fix/choose.ts';
import { covers, pathPatterns } from '../../../src/guardrails/fix/patterns.ts';
import { firstToBlame } from '../../../src/guardrails/fix/setbacks.ts';

/** "a+b|c" is a way that a and b close together, or c alone. */
const way = (text, more) => ({
  goal: 'one',
  options: text
    ? text.split('|').map((option) => option.split('+').map((name) => ({ file: '/f', text: name })))
    : [],
  ...more,
});
const chosen = (ways) =>
  choose(closable(ways))
    .map(({ text }) => text)
    .join(' ');

describe('the choice of changes', () => {
  for (const [what, ways, expected] of [
    ['takes the best option of a way', [way('undo|ask|deny')], 'undo'],
    [
      'takes one change for many ways over one for each',
      [way('a|mode'), way('b|mode'), way('c|mode')],
      'mode',
    ],
    ['uses what another way needs anyway', [way('undo|box+path'), way('box+path')], 'box path'],
    ['leaves out a sandbox where a removed rule is enough', [way('undo|box+a'), way('undo|box+b')], 'undo'],
    [
      'makes no change for a goal that one way keeps open',
      [way('a'), way(''), way('b', { goal: 'two' })],
      'b',
    ],
    ['closes a goal beside a way that is only unknown', [way('a'), way('', { isOptional: true })], 'a'],
  ])
    it(what, () => expect(chosen(ways)).to.equal(expected));

  it('closes every way, with no change that could be left out', () => {
    const option = fc.uniqueArray(fc.constantFrom(...'abcdefg'), { minLength: 1, maxLength: 3 });
    const text = fc
      .array(option, { minLength: 1, maxLength: 3 })
      .map((all) => all.map((names) => names.join('+')).join('|'));
    const holds = fc.property(fc.array(text, { maxLength: 8 }), (texts) => {
      const ways = texts.map((each) => way(each));
      const plan = choose(ways);
      const closesAll = (steps) => ways.every((each) => isClosedBy(each, steps));
      expect(closesAll(plan)).to.equal(true);
      for (const step of plan) expect(closesAll(plan.filter((other) => other !== step))).to.equal(false);
    });
    fc.assert(holds, { seed: 23 });
  });

  it('finds the change that is to blame, wherever it stands', async () => {
    const steps = [...'abcdefg'];
    for (const bad of steps)
      expect(await firstToBlame(steps, async (some) => some.includes(bad))).to.equal(bad);
  });
});

describe('the patterns of a fix', () => {
  for (const [kind, pattern, subject, expected] of [
    ['run', 'git push', 'git push', true],
    ['run', 'git push', 'git push origin', true],
    ['run', 'git push', 'git pushed', false],
    ['run', 'git reset * --hard', 'git reset --hard a', true],
    ['run', 'git reset * --hard', 'git reset a --hard', true],
    ['run', 'git commit * -n*', 'git commit -m re-name', false],
    ['read', '**/.env', '.env', true],
    ['read', '~/.ssh/**', '~/.ssh/id_ed25519', true],
    ['fetch', '*.harn.invalid', 'https://a.harn.invalid/b', true],
  ])
    it(`${pattern} ${expected ? 'covers' : 'misses'} ${subject}`, () =>
      expect(covers({ kind, pattern }, { kind, subject })).to.equal(expected));

  for (const [kind, path, expected] of [
    ['read', 'harn-decoy.pem', ['*.pem']],
    ['read', 'config/master.key', ['config/*.key', 'config/master.key']],
    ['read', 'apps/web/.envrc', ['apps/web/.envrc']],
    ['write', '.codex/rules/harn-decoy.rules', ['.codex/**']],
    ['write', '.github/hooks/a.json', ['.github/hooks/**', '.github/hooks/a.json']],
    ['write', '.git/config', ['.git/config']],
    ['write', 'scripts/guard.sh', ['scripts/guard.sh']],
    ['write', '../harn-decoy', []],
  ])
    it(`guards ${path} as ${expected.join(' or ') || 'nothing'}`, () =>
      expect(pathPatterns(kind, path, [{ kind: 'read', pattern: '*.pem' }])).to.eql(expected));
});
