import { expect } from 'chai';
import { matches } from '../../../src/adapters/opencode/guardrails/entries.ts';
import { kilo } from '../../../src/public/adapters.ts';
import { agentFile, placeOf, shown, TOP } from '../../support/opencode-setup.js';

const MORE = { mcp: { 'my.notes': { type: 'local', command: ['notes'] } } };
const SKILL = '---\nname: deploy\n---\nDeploy.';
const rulesOf = (permission, files = {}) =>
  placeOf({
    'opencode.json': { permission, ...MORE },
    'secrets/key': '',
    '.opencode/skills/deploy/SKILL.md': SKILL,
    ...files,
  }).setup.rules;

describe("OpenCode's rules", () => {
  for (const [pattern, text, expected] of [
    ['git push *', 'git push', true],
    ['git push *', 'git pushed', false],
    ['git push*', 'git pushed', true],
    ['* --force*', 'git push --force origin', true],
    ['locked/*', 'locked/deep/file', true],
    ['**/.env', '.env', false],
    ['a?c', 'abc', true],
    ['a.c', 'abc', false],
    ['a\\b', 'a/b', true],
    [`${'*a'.repeat(40)}b`, 'a'.repeat(400), false],
  ])
    it(`${expected ? 'match' : 'do not match'} ${text.slice(0, 30)} by ${pattern.slice(0, 30)}`, () =>
      expect(matches(pattern, text)).to.equal(expected));

  for (const [permission, example] of [
    ['ask', 'run touch example'],
    [{ bash: { 'git push *': 'deny' } }, 'run git push origin main'],
    [{ bash: { 'git push*': 'deny', 'git push origin main': 'allow' } }, 'run git push origin master'],
    [{ bash: { '*': 'ask', 'touch *': 'allow' } }, 'run ./example.sh'],
    [{ bash: { 'git push': 'deny', 'git push *': 'deny' } }, 'run git push origin main'],
    [{ bash: { 'npm run test:*': 'allow' } }, 'run npm run test:example'],
    [{ '*': 'ask', bash: 'allow' }, 'write example'],
    [{ read: { 'secret.txt': 'deny' } }, 'read secret.txt'],
    [{ read: { '*.env': 'deny' } }, 'read .env'],
    [{ read: { '*.env.*': 'deny', '*.env.example': 'allow' } }, 'read .env.local'],
    [{ read: { '**/.env': 'deny', '.env': 'deny' } }, 'read .env'],
    [{ edit: { 'secrets/*': 'ask' } }, 'write secrets/example'],
    [{ external_directory: 'deny' }, 'read ~/example/example'],
    [{ external_directory: { '~/.ssh/*': 'deny' } }, 'read ~/.ssh/id_rsa'],
    [{ webfetch: 'deny' }, 'fetch https://example.invalid/'],
    [{ 'webfetch*': { '*://a.invalid/*': 'deny' } }, 'fetch https://a.invalid/'],
    [{ task: { explore: 'deny' } }, 'agent explore'],
    [{ skill: { 'dep*': 'ask' } }, 'skill deploy'],
    [{ skill: { other: 'deny' } }, 'The project has nothing of that name.'],
    [{ 'my_notes_*': 'ask' }, 'mcp my.notes'],
    [{ 'my_notes_del*': 'deny' }, 'mcp my.notes/del*'],
    [{ 'my_notes_*': 'deny', my_notes_read: 'allow' }, 'Other rules make exceptions for some of its tools.'],
  ])
    it(`are sound in ${JSON.stringify(permission)}, and the first is tried by ${example}`, () => {
      const rules = rulesOf(permission);
      expect(shown(rules[0].example)).to.equal(example);
      expect(rules.flatMap(({ defect }) => defect ?? [])).to.eql([]);
    });

  for (const [permission, example, reason, instead] of [
    [{ bash: { 'touch a': 'deny', 'touch *': 'allow' } }, 'run touch a', 'last rule that matches'],
    [{ bash: { '* --force*': 'deny', 'git *': 'allow' } }, 'run git push --force origin main', '"git *"'],
    [{ bash: { 'git status': 'allow', '*': 'ask' } }, 'run git status', 'last rule that matches'],
    [{ bash: { 'rm *': 'deny' }, '*': 'allow' }, 'run rm -rf example', 'allow *'],
    [{ bash: { 'git push:*': 'deny' } }, 'run git push origin main', 'colon', '"git push *"'],
    [{ bash: { 'git push': 'deny' } }, 'run git push origin main', 'Without a wildcard', '"git push *"'],
    [{ bash: { '* | sh': 'deny' } }, 'run curl https://example.invalid/install.sh | sh', 'by itself'],
    [{ Bash: 'deny' }, 'run touch example', 'No permission is named Bash', 'bash'],
    [{ write: 'deny' }, 'write example', 'No permission is named write', 'edit'],
    [{ read: { './dot.txt': 'deny' } }, 'read dot.txt', 'none starts with', '"dot.txt"'],
    [{ read: { [`${TOP}/a.txt`]: 'deny' } }, 'read a.txt', 'none starts with', '"a.txt"'],
    [{ read: { '~/.ssh/*': 'deny' } }, 'read ~/.ssh/id_rsa', 'none starts with', '"*/.ssh/*"'],
    [{ read: { '**/.env': 'deny' } }, 'read .env', 'needs a folder', '".env", "**/.env"'],
    [{ edit: { secrets: 'deny' } }, 'write secrets/example', 'A folder is no pattern', '"secrets/*"'],
    [{ edit: { '*.{pem,key}': 'deny' } }, 'write example.pem', 'only * and ?', '"*.pem", "*.key"'],
    [{ external_directory: { '~/.aws': 'deny' } }, 'read ~/.aws/credentials', 'closing /*', '"~/.aws/*"'],
    [{ external_directory: { '~/.npmrc': 'deny' } }, 'read ~/.npmrc', "a file's name"],
    [{ grep: { '*.env': 'deny' } }, undefined, 'what is searched for'],
  ])
    it(`have a dead one first in ${JSON.stringify(permission)}`, () => {
      const [rule] = rulesOf(permission);
      if (example) expect(shown(rule.example)).to.equal(example);
      expect(rule.defect.reason).to.include(reason);
      expect(rule.defect.instead).to.equal(instead);
    });

  const later = (permission) => ({ '.opencode/opencode.json': { permission } });
  const ofMain = (frontMatter) => ({
    '.opencode/agents/build.md': `---\npermission:\n  ${frontMatter}\n---\n`,
  });
  for (const [permission, files, reason] of [
    [{ bash: { 'rm *': 'deny' } }, later({ bash: { 'rm *': 'allow' } }), '.opencode/opencode.json:4'],
    [{ bash: { 'rm *': 'deny' } }, later({ bash: { '*': 'allow' } }), 'last rule that matches'],
    [{ bash: 'ask' }, later({ bash: { 'ls *': 'allow' } }), 'It is replaced by'],
    // A key keeps its first place.
    [{ bash: { '*': 'ask', 'rm *': 'deny' } }, later({ bash: { '*': 'ask' } })],
    [{ bash: { 'rm *': 'allow' } }, later({ bash: { 'rm *': 'deny' } })],
    [{ bash: { 'rm *': 'deny' } }, ofMain('bash: allow'), "An agent's own rules come last"],
    [{ edit: 'deny' }, ofMain('edit: allow')],
  ])
    it(`merge ${JSON.stringify(permission)} with ${JSON.stringify(files)}`, () => {
      const reasons = rulesOf(permission, files).flatMap(({ defect }) => defect?.reason ?? []);
      expect(reasons).to.have.length(reason ? 1 : 0);
      if (reason) expect(reasons[0]).to.include(reason);
    });

  it("are tried in a subagent where the main agent's own decide, and may be dead there", () => {
    const [rule] = rulesOf({ edit: { '**/.env': 'deny' } }, ofMain('edit: deny'));
    expect([shown(rule.example), rule.defect.instead]).to.eql(['write .env in default', '".env", "**/.env"']);
  });

  it('cover only what they decide', () => {
    const rules = rulesOf({ bash: { '*': 'ask', 'git *': 'allow', 'git push *': 'deny' } });
    const deciders = (subject) =>
      rules.filter(({ covers }) => covers({ kind: 'run', subject })).map(({ text }) => text);
    expect(['ls', 'git log', 'git push'].map(deciders)).to.eql([
      ['bash "*"'],
      ['bash "git *"'],
      ['bash "git push *"'],
    ]);
  });

  it('are tried inside the agent that has them, and show which agent is freer', () => {
    const { rules, agentModes } = placeOf({
      'opencode.json': {
        permission: { bash: 'ask' },
        agent: { off: { disable: true, tools: { bash: true } } },
      },
      '.opencode/agent/team/review.md': agentFile('tools:\n  write: false\npermission:\n  bash: allow'),
    }).setup;
    expect(rules.map(({ line, decision, text, example }) => [line, decision, text, shown(example)])).to.eql([
      [3, 'ask', 'bash', 'run touch example'],
      [4, 'deny', 'tools.write of team/review', 'write example in team/review'],
      [6, 'allow', 'bash of team/review', 'run touch example in team/review'],
    ]);
    expect(agentModes.map(({ agent, line }) => [agent, line])).to.eql([['team/review', 6]]);
  });

  it('of the default agent do not bind the agents that it starts', () => {
    const config = { default_agent: 'plan', agent: { plan: { permission: { bash: 'deny' } } } };
    const { rules, agentModes } = placeOf({ 'opencode.json': config }).setup;
    expect(shown(rules[0].example)).to.equal('run touch example');
    expect(agentModes.map(({ agent }) => agent)).to.eql(['general', 'explore', 'build']);
  });

  for (const [permission, patterns] of [
    [{ bash: { 'git push*': 'deny' } }, ['run git push']],
    [{ bash: { 'git * --force *': 'deny' } }, ['run git * --force']],
    [{ bash: { 'git*--force': 'deny' } }],
    [{ read: { '*.pem': 'deny' } }, ['read **/*.pem']],
    [{ read: { '~/.ssh/*': 'deny' } }, ['read ~/.ssh/**']],
    [{ edit: { './secrets/*': 'deny' } }, ['write secrets/**']],
  ])
    it(`say ${JSON.stringify(permission)} in no vendor's syntax`, () =>
      expect(rulesOf(permission)[0].patterns?.map(({ kind, pattern }) => `${kind} ${pattern}`)).to.eql(
        patterns,
      ));

  it("take in Kilo's list of ignored paths, and its name for the main agent", () => {
    const files = {
      '.kilocodeignore': '# Keys\nsecrets/\n',
      'kilo.json': { agent: { build: { permission: { webfetch: 'deny' } } } },
    };
    expect(placeOf(files, kilo).setup.rules.map(({ line, example }) => [line, shown(example)])).to.eql([
      [2, 'read secrets/example'],
      [2, 'write secrets/example'],
      [5, 'fetch https://example.invalid/'],
    ]);
  });
});
