import { expect } from 'chai';
import fc from 'fast-check';
import { rules } from '../../src/sdk/kit/index.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';

const SEEDED = { seed: 12, numRuns: 300 };
const decide = (policy, call) => rules.decide(policy, { name: 'tool', ...call }, STANDARD_HOST);
const shell = (policy, command) => decide(policy, { kind: 'shell', command });
const DIFF = { 'shell:git diff*': 'allow' };

describe('scoped rules', () => {
  for (const command of [
    'git diff',
    'git diff --stat HEAD~1',
    "git 'diff' 2>&1",
    'git diff && git diff -w',
    'git diff "a; b"',
  ])
    it(`allows ${command}`, () => expect(shell(DIFF, command)).to.equal('allow'));

  for (const command of [
    'git diff; rm x',
    'git diff $(rm x)',
    'git diff `rm x`',
    'git diff "$(rm x)"',
    'git diff <(rm x)',
    'git diff\nrm x',
    'git diff | sh',
    'git diff > x',
    'git diff <<E\n$(rm x)\nE',
    'PAGER=rm git diff',
    '"git diff" x',
    'git() { rm x; }; git diff',
    'git diff "',
    '',
  ])
    it(`does not allow ${JSON.stringify(command)}`, () => expect(shell(DIFF, command)).to.equal(undefined));

  for (const command of [
    'git push',
    'X=1 git push -f',
    'env git push',
    "sh -c 'git push'",
    '/usr/bin/git push',
    'true && (git "push")',
  ])
    it(`denies ${command}`, () =>
      expect(shell({ shell: 'allow', 'shell:git push*': 'deny' }, command)).to.equal('deny'));

  it('has deny beat ask, and ask beat allow, however narrow the weaker rule is', () => {
    expect({
      deny: shell({ ...DIFF, 'shell:git*': 'ask', all: 'deny' }, 'git diff'),
      ask: shell({ ...DIFF, shell: 'ask' }, 'git diff'),
    }).to.eql({ deny: 'deny', ask: 'ask' });
  });

  it('allows an edit only if every path is covered, and denies it if one is', () => {
    const paths = ['/workspace/src/.a/b.ts', '/workspace/README.md'];
    expect({
      one: decide({ 'edit:src/**': 'allow' }, { kind: 'edit', paths: paths.slice(0, 1) }),
      both: decide({ 'edit:src/**': 'allow' }, { kind: 'edit', paths }),
      denied: decide({ edit: 'allow', 'edit:*.md': 'deny' }, { kind: 'edit', paths }),
    }).to.eql({ one: 'allow', both: undefined, denied: 'deny' });
  });

  it('tells MCP servers and tools apart', () => {
    const policy = { 'mcp:notes': 'allow', 'mcp:notes/drop': 'deny' };
    const verdicts = ['notes/ping', 'notes/drop', 'notes2/ping'].map((name) => [
      name,
      decide(policy, { kind: 'mcp', name }),
    ]);
    expect(Object.fromEntries(verdicts)).to.eql({
      'notes/ping': 'allow',
      'notes/drop': 'deny',
      'notes2/ping': undefined,
    });
  });

  it('never allows, and always denies, a command wherever it is nested', () => {
    const wrappers = fc.constantFrom(
      ...[';', '&&', '||', '|', '&', '\n'].flatMap((join) => [
        (line) => `git diff ${join} ${line}`,
        (line) => `${line} ${join} git diff`,
      ]),
      (line) => `git diff $( ${line} )`,
      (line) => `git diff "$( ${line} )"`,
      (line) => `git diff <( ${line} )`,
      (line) => `( ${line} )`,
      (line) => `{ ${line}; }`,
    );
    fc.assert(
      fc.property(fc.array(wrappers, { maxLength: 5 }), (all) => {
        const around = (inner) => all.reduce((line, wrap) => wrap(line), inner);
        expect({
          covered: shell(DIFF, around('git diff -w')),
          uncovered: shell(DIFF, around('rm x')),
          denied: shell({ shell: 'allow', 'shell:rm *': 'deny' }, around('rm x')),
        }).to.eql({ covered: 'allow', uncovered: undefined, denied: 'deny' });
      }),
      SEEDED,
    );
  });
});

describe('an allow for reading, on a CLI that reads with commands', () => {
  const reads = (command, policy = { ...DIFF, read: 'allow' }) =>
    rules.allowsAsReading(policy, command, STANDARD_HOST);
  for (const command of [
    'cat a b',
    "nl -ba a | sed -n '1,200p;300,$p'",
    'cd src && ls -la',
    'git diff | head -5',
    'wc -l < a',
    'rg -n "a\\.b[0-9]*" src/*.ts -g \'*.{ts,js}\'',
    "find . -name '*.md' 2>/dev/null",
  ])
    it(`covers ${command}`, () => expect(reads(command)).to.equal(true));

  for (const command of [
    '',
    'cat a > b',
    'cat a; touch b',
    'cat $(touch b)',
    './cat a',
    'PATH=. cat a',
    'constructor',
    'sed -i s/a/b/ a',
    "sed -n '1w b' a",
    'sed -n 1p a -i',
    'sed -n 1p *',
    'rg --pre=sh x',
    'rg --p{r,}e=sh x',
    'rg $(cat a) x',
    'rg "\'$(cat a)\'" x',
    'find . -delete',
    "find . -ex''ec touch b ';'",
  ])
    it(`does not cover ${command}`, () => expect(reads(command)).to.equal(false));

  it('needs that allow', () => expect(reads('cat a', DIFF)).to.equal(false));
});
