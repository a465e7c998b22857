import { expect } from 'chai';
import { cursor } from '../../../src/public/adapters.ts';
import { hostWith } from '../../support/fake-host.js';

const denying = (rule, cwd = '/workspace') =>
  cursor.guardrails.setup(
    hostWith({ '/workspace/.cursor/cli.json': { permissions: { deny: [rule] } } }, { cwd }),
    '/workspace',
  );

describe("Cursor's denials", () => {
  for (const [text, kind, subject, pattern, cwd] of [
    ['Shell(rm)', 'run', /^rm \S/, 'rm'],
    ['Shell(git push)', 'run', /^git push\b/, 'git push'],
    ['Shell(git:push*)', 'run', /^git push\b/, 'git push'],
    ['Shell(curl:*)', 'run', /^curl \S/, 'curl'],
    ['Read(.env*)', 'read', /^\/workspace\/\.env$/, '.env*'],
    ['Read(./keys/)', 'read', /^\/workspace\/keys\/\w+$/, '../keys/**', '/workspace/app'],
    ['Read(~/.ssh/**)', 'read', /^~\/\.ssh\/id_rsa$/, '~/.ssh/**'],
    ['Write(**/*.key)', 'write', /^\/workspace\/\w+\.key$/, '**/*.key'],
    ['WebFetch(*.a.invalid)', 'fetch', /^https:\/\/www\.a\.invalid\/$/, '*.a.invalid'],
  ])
    it(`reads ${text} for the other agents, and still names the file as untried`, () => {
      const { rules, others } = denying(text, cwd);
      expect(rules[0]).to.deep.include({ decision: 'deny', line: 4, patterns: [{ kind, pattern }] });
      expect(rules[0].example.kind).to.equal(kind);
      expect(rules[0].example.subject).to.match(subject);
      expect(others.map(({ name }) => name)).to.eql(['the file .cursor/cli.json']);
    });

  it('has no example for what it does not read', () =>
    expect(denying('Mcp(notes:*)').rules[0].example).to.be.a('string'));
});
