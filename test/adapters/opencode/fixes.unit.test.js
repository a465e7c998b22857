import { expect } from 'chai';
import { parse } from 'jsonc-parser';
import { kilo, opencode } from '../../../src/public/adapters.ts';
import { agentFile, applied, placeOf } from '../../support/opencode-setup.js';

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

/** The changes for wishes such as "ask run git push". */
const changesFor = (files, wishes) =>
  wishes.flatMap((wish) => {
    const [, decision, kind, pattern] = /^(\w+) (\w+) (.*)$/.exec(wish);
    return opencode.guardrails.fixes.rule({ decision, kind, pattern }, placeOf(files));
  });

/** With the order of the keys, which `eql` does not see. */
const expectPermission = (text, expected) =>
  expect(JSON.stringify(parse(text).permission)).to.equal(JSON.stringify(expected));

describe("the writer of OpenCode's setup", () => {
  const ALL = ['ask run *', 'allow run git status', 'ask run git push', 'deny run git push --force'];
  const SORTED = { '*': 'ask', 'git status *': 'allow', 'git push *': 'ask', 'git push --force *': 'deny' };
  for (const [before, wishes, after] of [
    [undefined, ALL, { bash: SORTED }],
    ['allow', ALL, { '*': 'allow', bash: SORTED }],
    [{ bash: 'allow' }, ALL, { bash: SORTED }],
    [
      { bash: { 'rm *': 'deny' } },
      ALL.slice(0, 2),
      { bash: { '*': 'ask', 'git status *': 'allow', 'rm *': 'deny' } },
    ],
    [{ bash: 'deny' }, ['ask run *'], { bash: 'deny' }],
    [
      { bash: { 'git push --force*': 'deny', 'ls *': 'allow' } },
      ['ask run git push'],
      { bash: { 'ls *': 'allow', 'git push *': 'ask', 'git push --force*': 'deny' } },
    ],
    [
      { bash: { 'git *': 'allow' } },
      ['deny run git * --no-verify'],
      { bash: { 'git *': 'allow', 'git *--no-verify *': 'deny' } },
    ],
    [
      { bash: { 'ls *': 'allow' }, '*': 'allow' },
      ['ask run *'],
      { '*': 'allow', bash: { '*': 'ask', 'ls *': 'allow' } },
    ],
    [undefined, ['deny read **/.env'], { read: { '.env': 'deny', '*/.env': 'deny' }, grep: 'ask' }],
    [undefined, ['deny read ~/.ssh/**'], { read: { '*/.ssh/*': 'deny' } }],
    [{ edit: 'allow' }, ['ask write .git/hooks/**'], { edit: { '*': 'allow', '.git/hooks/*': 'ask' } }],
    [
      undefined,
      ['ask fetch *', 'deny fetch a.invalid'],
      { webfetch: 'ask', 'webfetch*': { '*://a.invalid/*': 'deny' } },
    ],
    [undefined, ['ask mcp my.notes/delete'], { my_notes_delete: 'ask' }],
  ])
    it(`writes ${wishes} into ${JSON.stringify(before)}, in any order and only once`, () => {
      const files = before ? { 'opencode.json': { permission: before } } : {};
      const each = wishes.map((wish) => changesFor(files, [wish]));
      for (const changes of orders(each).map((order) => order.flat())) {
        const texts = applied(files, changes);
        expectPermission(texts['opencode.json'], after);
        expect(applied(texts, changes)).to.eql(texts);
      }
    });

  it('allows nothing that is allowed by default', () =>
    expect(changesFor({}, ['allow read src/**', 'allow write src/**'])).to.eql([]));

  it('keeps comments with their entries, the indent and the line ends', () => {
    const lines = (...added) =>
      [
        '{ "permission": {',
        '\t"bash": { // Ours',
        ...added,
        '\t\t// Never',
        '\t\t"rm *": "deny" // At all',
        '\t}',
        '} }',
        '',
      ].join('\r\n');
    const files = { 'opencode.jsonc': lines() };
    expect(applied(files, changesFor(files, ALL.slice(0, 2)))).to.eql({
      'opencode.jsonc': lines('\t\t"*": "ask",', '\t\t"git status *": "allow",'),
    });
  });

  it('writes where a rule will hold when maps are merged', () => {
    const files = {
      'opencode.json': { permission: { bash: { 'rm *': 'deny' } } },
      '.opencode/opencode.json': { permission: { bash: { 'git *': 'allow' } } },
    };
    const texts = applied(files, changesFor(files, ['ask run *', 'deny run git push']));
    expectPermission(texts['opencode.json'], { bash: { '*': 'ask', 'rm *': 'deny' } });
    expectPermission(texts['.opencode/opencode.json'], { bash: { 'git *': 'allow', 'git push *': 'deny' } });
  });

  it("writes among the main agent's own rules, which come last", () => {
    const files = { 'opencode.json': { agent: { build: { permission: { bash: 'allow' } } } } };
    expect(parse(applied(files, changesFor(files, ['ask run *']))['opencode.json'])).to.eql({
      agent: { build: { permission: { bash: { '*': 'ask' } } } },
    });
  });

  for (const [before, after] of [
    [
      { bash: { 'rm *': 'deny', 'ls *': 'allow', '*': 'allow' } },
      { bash: { '*': 'allow', 'rm *': 'deny', 'ls *': 'allow' } },
    ],
    [
      { bash: { 'rm *': 'deny' }, '*': 'allow' },
      { '*': 'allow', bash: { 'rm *': 'deny' } },
    ],
    [
      { bash: { 'git push:*': 'deny', 'ls *': 'allow' } },
      { bash: { 'git push *': 'deny', 'ls *': 'allow' } },
    ],
    [{ read: { './a': 'deny' } }, { read: { a: 'deny' } }],
    [{ read: { '**/.env': 'deny' } }, { read: { '.env': 'deny', '**/.env': 'deny' } }],
    [{ Bash: { 'rm *': 'deny' } }, { bash: { 'rm *': 'deny' } }],
  ])
    it(`mends ${JSON.stringify(before)}`, () => {
      const defectsIn = (files) => placeOf(files).setup.rules.flatMap(({ defect }) => defect ?? []);
      const files = { 'opencode.json': { permission: before } };
      const mends = defectsIn(files).map(({ mend }) => mend);
      const texts = applied(files, [...mends, ...mends]);
      expectPermission(texts['opencode.json'], after);
      expect(defectsIn(texts)).to.eql([]);
    });

  it("mends a misspelt key, unless it holds another agent's lists", () => {
    const mendOf = (config) => placeOf({ 'opencode.json': config }).setup.others[0].outcome.mend;
    expect(mendOf({ permision: 'ask' }).apply('{"permision":"ask"}')).to.equal('{"permission":"ask"}');
    expect(mendOf({ permissions: { deny: ['Bash'] } })).to.equal(undefined);
  });

  for (const [file, before, after] of [
    [
      'opencode.json',
      '{"permission":{"bash":{"*":"ask","node *":"allow"}}}',
      '{"permission":{"bash":{"*":"ask"}}}',
    ],
    [
      '.opencode/agents/a.md',
      agentFile('permission:\n  bash: allow # Why'),
      agentFile('permission:\n  bash: ask # Why'),
    ],
    ['.opencode/agents/a.md', agentFile('tools:\n  bash: true\nsteps: 3'), agentFile('steps: 3')],
  ])
    it(`takes an allowance out of ${JSON.stringify(before)}`, () => {
      const { undo } = placeOf({ [file]: before }).setup.rules.at(-1);
      expect([undo.apply(before), undo.apply(after)]).to.eql([after, after]);
    });

  it("switches Kilo's sandbox on in a file of its own, for what that withholds", () => {
    const files = { 'opencode.json': {} };
    const withhold = (need) => kilo.guardrails.fixes.withhold(need, placeOf(files, kilo));
    expect(parse(applied(files, withhold('network'))['kilo.json'])).to.eql({ sandbox: { enabled: true } });
    expect(withhold('read .env')).to.include('withholds only');
    expect(opencode.guardrails.fixes.withhold).to.equal(undefined);
  });
});
