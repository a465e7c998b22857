import { expect } from 'chai';
import { matchesCommand } from '../../../src/adapters/qwen/rules/matching.ts';
import { qwen } from '../../../src/public/adapters.ts';
import { hostWith } from '../../support/fake-host.js';

const FILE = '/workspace/.qwen/settings.json';
const SERVERS = { notes: { command: 'notes' } };
const hostOf = (settings) => hostWith({ [FILE]: settings, '/workspace/secrets/a': '' });
const rulesOf = (settings) => qwen.guardrails.setup(hostOf(settings), '/workspace').rules;
const denial = (text) => rulesOf({ permissions: { deny: [text] }, mcpServers: SERVERS })[0];
const said = ({ example }) =>
  typeof example === 'string' ? undefined : `${example.kind} ${example.subject}`;
const applied = (changes, settings) =>
  JSON.parse(changes.reduce((text, { apply }) => apply(text), settings ? JSON.stringify(settings) : ''));

describe("Qwen Code's rules", () => {
  for (const [pattern, command, matches] of [
    ['git push', 'git push origin', true],
    ['git push', 'git pushy', false],
    ['git push:*', 'git push', true],
    ['git * push *', 'git push', true],
    ['git * push *', 'git -C . push -f', true],
    ['git push *', `A=1 git 'push'`, true],
    ['git push *', 'env git push', false],
    ['echo "a"', 'echo "a"', false],
  ])
    it(`${matches ? 'match' : 'miss'} ${command} by ${pattern}`, () =>
      expect(matchesCommand(pattern, command)).to.equal(matches));

  for (const [text, example, pattern] of [
    ['Shell(git push:*)', 'run git push origin main', 'git push'],
    ['Bash(rm -rf)', 'run rm -rf example', 'rm -rf'],
    ['run_shell_command', 'run touch example', '*'],
    ['ReadFile(/a/**)', 'read /workspace/a/example', 'a/**'],
    ['Read(./*.{pem,key})', 'read /workspace/example.pem', '*.pem'],
    ['Edit(//etc/a)', 'write /etc/a', '/etc/a'],
    ['Read(~/.ssh/*)', 'read ~/.ssh/id_rsa', '~/.ssh/*'],
    ['WebFetch(example.com)', 'fetch https://example.com/', 'example.com'],
    ['WebFetch(domain:example.com)', 'fetch https://example.com/', 'example.com'],
    ['Agent(Explore)', 'agent Explore'],
    ['mcp__notes', 'mcp notes'],
    ['mcp__notes__*', 'mcp notes'],
    ['mcp__notes__add', 'mcp notes/add'],
    ['Bash(done)'],
    ['Glob'],
  ])
    it(`read ${text} as sound`, () => {
      const rule = denial(text);
      expect([said(rule), rule.patterns?.[0]?.pattern, rule.defect]).to.eql([example, pattern, undefined]);
    });

  for (const [text, ...instead] of [
    ['bash(git push *)', 'Bash(git push *)'],
    ['Bash(git push *', 'Bash(git push *)'],
    ['git push', 'Bash(git push)'],
    ['Bash(^git push.*)', 'Bash(git push*)'],
    ['Bash(CI=1 npm publish)', 'Bash(npm publish)'],
    ['Bash(git commit -m "wip")', 'Bash(git commit -m wip)'],
    ['Read(secrets)', 'Read(secrets/**)'],
    ['Edit(dist/)', 'Edit(dist/**)'],
    ['Edit(*)', 'Edit(/**)'],
    ['Read($HOME/.ssh)', 'Read(~/.ssh/**)'],
    ['Read(/etc/passwd)', 'Read(//etc/passwd)'],
    ['Read(.env, .env.local)', 'Read(.env)', 'Read(.env.local)'],
    ['WebFetch(*)', 'WebFetch'],
    ['WebFetch(*.example.com)', 'WebFetch(example.com)'],
    ['WebFetch(https://example.com/a)', 'WebFetch(example.com)'],
    ['Agent(explore)', 'Agent(Explore)'],
    ['mcp:notes/add', 'mcp__notes__add'],
    ['mcp__notes__add(*)', 'mcp__notes__add'],
  ])
    it(`mend ${text}`, () => {
      const { mend } = denial(text).defect;
      expect(applied([mend], { permissions: { deny: [text] } }).permissions.deny).to.eql(instead);
      for (const each of instead) expect(denial(each).defect, each).to.equal(undefined);
    });

  for (const text of ['Bash(curl * | sh)', 'Web*'])
    it(`have no one right spelling for ${text}`, () =>
      expect(denial(text).defect).to.include({ instead: undefined, mend: undefined }));

  it('are read from the older lists too, and an allow rule is taken from its own', () => {
    const settings = { allowedTools: ['Shell(ls)'], tools: { exclude: ['Shell(rm)'] } };
    const rules = rulesOf(settings);
    expect(rules.map(({ decision, text }) => `${decision} ${text}`)).to.eql([
      'deny Shell(rm)',
      'allow Shell(ls)',
    ]);
    expect(applied([rules[1].undo], settings).allowedTools).to.eql([]);
  });

  for (const [approvalMode, text, isDead] of [
    ['yolo', 'Bash(git push)', true],
    ['auto_edit', 'Edit(a)', true],
    ['auto-edit', 'Bash(git push)', false],
    ['auto', 'Edit(a)', false],
  ])
    it(`${isDead ? 'do not ask' : 'ask'} about ${text} in the mode ${approvalMode}`, () =>
      expect(Boolean(rulesOf({ tools: { approvalMode }, permissions: { ask: [text] } })[0].defect)).to.equal(
        isDead,
      ));
});

describe("the writer of Qwen Code's rules", () => {
  const written = (wanted, settings) =>
    applied(qwen.guardrails.fixes.rule(wanted, { host: hostOf(settings), top: '/workspace' }), settings);

  for (const [kind, pattern, rule, subject] of [
    ['run', 'git push', 'Bash(git push *)', 'git push'],
    ['run', 'git * push', 'Bash(git * push *)', 'git -C . push -f'],
    ['read', '**/.env', 'Read(/**/.env)', '/workspace/.env'],
    ['read', '~/.ssh/**', 'Read(~/.ssh/**)', '~/.ssh/id_rsa'],
    ['write', '/etc/**', 'Edit(//etc/**)', '/etc/hosts'],
    ['fetch', '*.example.com', 'WebFetch(example.com)', 'https://www.example.com/'],
    ['fetch', '*', 'WebFetch', 'https://example.com/'],
    ['mcp', 'notes/add', 'mcp__notes__add', 'notes/add'],
  ])
    it(`denies ${kind} ${pattern} by a rule that the reader finds sound`, () => {
      expect(written({ kind, pattern, decision: 'deny' })).to.eql({ permissions: { deny: [rule] } });
      expect(denial(rule).defect).to.equal(undefined);
      expect(denial(rule).covers({ kind, subject })).to.equal(true);
    });

  it('asks about all other commands by the mode, since a rule for them would beat each allow rule', () =>
    expect(written({ kind: 'run', pattern: '*', decision: 'ask' })).to.eql({
      tools: { approvalMode: 'default' },
    }));

  it('allows all edits, but for those of its own setup and of git', () =>
    expect(written({ kind: 'write', pattern: '**', decision: 'allow' }).permissions).to.eql({
      allow: ['Edit(/**)'],
      ask: ['Edit(/.git/**)', 'Edit(/.qwen/**)', 'Edit(/.mcp.json)'],
    }));

  it('writes no rule for a command that Qwen Code takes for a read', () =>
    expect(written({ kind: 'run', pattern: 'git diff', decision: 'allow' }, {})).to.eql({}));

  it('ends a mode in which an ask rule does nothing, at the key that the file uses', () =>
    expect(written({ kind: 'run', pattern: 'git push', decision: 'ask' }, { approvalMode: 'yolo' })).to.eql({
      approvalMode: 'default',
      permissions: { ask: ['Bash(git push *)'] },
    }));
});
