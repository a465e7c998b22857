import { expect } from 'chai';
import { readPathRules, writePathRule } from '../../src/adapters/claude-code/rules/syntax.ts';
import { filesystemTable, operatorPaths } from '../../src/adapters/codex/rules/paths.ts';
import { rules } from '../../src/sdk/kit/index.ts';
import { hostWith } from '../support/fake-host.js';

describe("Claude Code's rules", () => {
  const closedBy = (rule) =>
    readPathRules(hostWith({ '/home/user/.claude/settings.json': { permissions: { deny: [rule] } } })).map(
      ({ kind, path }) => `${kind} ${path}`,
    );

  for (const [text, ...closed] of [
    ['Read(.env)', 'read /workspace/**/.env'],
    ['Read(a/b/)', 'read /workspace/a/b'],
    ['Edit(/a)', 'edit /home/user/.claude/a'],
    ['Edit(//a)', 'edit /a'],
    ['Read(~/a\\(1\\))', 'read /home/user/a(1)'],
    ['Read(*)'],
    ['Read(a'],
    ['read(a)'],
    ['Write(a)'],
  ])
    it(`find that ${text} closes ${closed[0] ?? 'no path'}`, () => expect(closedBy(text)).to.eql(closed));

  for (const [given, closed] of [
    ['read:keys/**', 'read /workspace/keys/**'],
    ['edit:~/a', 'edit /home/user/a'],
  ]) {
    it(`read back what is written for ${given}`, () => {
      expect(
        rules
          .list({ [given]: 'deny' }, hostWith({}))
          .map(writePathRule)
          .flatMap(closedBy),
      ).to.eql([closed]);
    });
  }
});

describe("Codex's rules", () => {
  it('read back the profile that is written', () => {
    const entries = [
      { key: ':root', access: 'read' },
      { key: '/a "b"', access: 'write' },
      { key: ':workspace_roots', subpath: '.env', access: 'none' },
    ];
    const text = `default_permissions = "p"\npermissions.p.filesystem = ${filesystemTable(entries)}`;
    expect(operatorPaths(hostWith({ '/c.toml': text }), ['/c.toml'])).to.eql(entries);
  });
});
