import { expect } from 'chai';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { applied, mendsOf, placeWith } from '../../support/fixes.js';

const [SETTINGS, CONFIG, RULES] = ['.claude/settings.json', '.codex/config.toml', '.codex/rules/team.rules'];
const hook = (event, matcher, command = 'true') => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] },
});

describe("Claude Code's fixes", () => {
  const { fixes } = claudeCode.guardrails;
  const after = (settings, make, files = {}) => {
    const place = placeWith(claudeCode, { [SETTINGS]: settings, ...files });
    return JSON.parse(applied(place, make(place))[SETTINGS] ?? 'null');
  };

  for (const [kind, pattern, rules] of [
    ['run', 'git push', ['Bash(git push *)']],
    ['run', 'git reset * --hard', ['Bash(git reset --hard*)', 'Bash(git reset * --hard*)']],
    ['read', '**/.env', ['Read(.env)']],
    ['read', 'secrets/**', ['Read(/secrets/**)']],
    ['read', '/etc/keys/**', ['Read(//etc/keys/**)']],
    ['write', '~/.bashrc', ['Edit(~/.bashrc)']],
    ['fetch', 'harn.invalid', ['WebFetch(domain:harn.invalid)']],
    ['mcp', 'my.notes/add', ['mcp__my_notes__add']],
  ])
    it(`deny ${kind} ${pattern} in a spelling that is not dead`, () => {
      const settings = after({}, (place) => fixes.rule({ kind, pattern, decision: 'deny' }, place));
      expect(settings).to.eql({ permissions: { deny: rules } });
      expect(
        placeWith(claudeCode, { [SETTINGS]: settings }).setup.rules.filter(({ defect }) => defect),
      ).to.eql([]);
    });

  for (const [rule, kind, pattern] of [
    ['Bash(git push:*)', 'run', 'git push'],
    ['Read(.env)', 'read', '**/.env'],
    ['Read(//**/.env)', 'read', '**/.env'],
    ['Read(./secrets/**)', 'read', 'secrets/**'],
    ['Edit(//home/a/.zshrc)', 'write', '~/.zshrc'],
    ['Edit(//p/locked/)', 'write', 'locked/**'],
    ['Write(dist/**)', 'write', 'dist/**'],
  ])
    it(`carry ${rule} as ${pattern}`, () => {
      const [read] = placeWith(claudeCode, { [SETTINGS]: { permissions: { deny: [rule] } } }).setup.rules;
      expect(read.patterns).to.eql([{ kind, pattern }]);
    });

  it('switch the sandbox on without letting commands run unasked, and have an allowed one ask to leave it', () => {
    const allow = ['Bash(node *)'];
    expect(
      after({ permissions: { allow } }, (place) => fixes.withhold('network', place, place.setup.rules[0])),
    ).to.eql({
      permissions: { allow, ask: ['Bash(dangerouslyDisableSandbox:true)'] },
      sandbox: { enabled: true, autoAllowBashIfSandboxed: false },
    });
  });

  it("keep a rule that was written without its list, and a person's own settings out of the team's", () => {
    const local = { permissions: { deny: ['Read(~/mine/**)'] }, sandbox: { enabled: true } };
    const files = { '.claude/settings.local.json': local };
    expect(
      after({ permissions: { deny: 'Read(a)' } }, (place) => fixes.withhold('read b', place), files),
    ).to.eql({
      permissions: { deny: ['Read(a)', 'Read(/b)'] },
      sandbox: { enabled: true, autoAllowBashIfSandboxed: false },
    });
    expect(placeWith(claudeCode, files).setup.rules[0].patterns).to.eql([]);
  });

  for (const [command, anchored] of [
    ['./g.sh .env', '"$CLAUDE_PROJECT_DIR"/g.sh .env'],
    [
      '[ "$f" = ".env" ] && A=1 python3 -u "g.sh"',
      '[ "$f" = ".env" ] && A=1 python3 -u "$CLAUDE_PROJECT_DIR"/g.sh',
    ],
    ['grep -q .env && docker exec app sh g.sh'],
    ['case $f in a|.env) exit 2;; esac'],
  ])
    it(`anchor only the script that ${command} runs`, () => {
      const mended = after(hook('Stop', undefined, command), ({ setup }) => mendsOf(setup), {
        'g.sh': '',
        '.env': '',
      });
      expect(mended?.hooks.Stop[0].hooks[0].command).to.equal(anchored);
    });

  it('add no denial that is there in other words', () => {
    const permissions = { deny: ['Read(**/.env)'] };
    expect(after({ permissions }, (place) => fixes.withhold('read **/.env', place)).permissions).to.eql(
      permissions,
    );
  });

  it("carry the sandbox's paths, but not the whole home", () => {
    const sandbox = { enabled: true, filesystem: { denyRead: ['~/', '~/.gnupg', './keys'] } };
    const { rules } = placeWith(claudeCode, { [SETTINGS]: { sandbox } }).setup;
    expect(rules.map(({ patterns }) => patterns.map(({ pattern }) => pattern))).to.eql([
      [],
      ['~/.gnupg'],
      ['keys'],
    ]);
  });

  it('offer no sandbox where the machine lacks it, and nothing in a file that is not loaded', () => {
    const bare = placeWith(claudeCode, {}, { hasProgram: (name) => name !== 'socat' });
    expect(fixes.withhold('network', bare)).to.match(/lacks socat/);
    const commented = placeWith(claudeCode, { [SETTINGS]: '// Ours.\n{}' });
    expect(fixes.rule({ kind: 'run', pattern: 'rm', decision: 'ask' }, commented)).to.match(
      /without comments/,
    );
  });

  for (const [what, broken, sound] of [
    [
      'a dead rule',
      { permissions: { deny: ['Write(dist/**)'] } },
      { permissions: { deny: ['Edit(dist/**)'] } },
    ],
    ['a misspelt key', { permisions: { deny: ['Bash(rm *)'] } }, { permissions: { deny: ['Bash(rm *)'] } }],
    ["a matcher's case", hook('PreToolUse', 'bash'), hook('PreToolUse', 'Bash')],
    ['a misspelt event', hook('preToolUse', 'Bash'), hook('PreToolUse', 'Bash')],
    [
      'a relative path',
      hook('Stop', undefined, 'sh ./g.sh "g.sh is" other.sh'),
      hook('Stop', undefined, 'sh "$CLAUDE_PROJECT_DIR"/g.sh "g.sh is" other.sh'),
    ],
    ['trailing commas', '{"env": {"A": ",}",}, "a": [1,\n],}', { env: { A: ',}' }, a: [1] }],
  ])
    it(`mend ${what}`, () =>
      expect(after(broken, ({ setup }) => mendsOf(setup), { 'g.sh': '' })).to.eql(
        JSON.parse(JSON.stringify(sound)),
      ));
});

describe("Codex's fixes", () => {
  const { fixes } = codex.guardrails;
  const after = (files, make) => {
    const place = placeWith(codex, files);
    return applied(place, make(place));
  };

  it('put a profile in the place of a mode, with what its options opened', () => {
    const config =
      'sandbox_mode = "workspace-write" # Ours.\n\n[sandbox_workspace_write]\nnetwork_access = true\n';
    expect(after({ [CONFIG]: config }, (place) => fixes.withhold('read ~/.ssh/**', place))[CONFIG]).to.equal(
      `default_permissions = "project" # Ours.

[sandbox_workspace_write]
network_access = true

[permissions.project]
extends = ":workspace"

[permissions.project.network]
enabled = true

[permissions.project.filesystem]
"~/.ssh" = "deny"
`,
    );
  });

  it("add to the project's own profile, and never open what it denies", () => {
    const config =
      'default_permissions = "team"\n[permissions.team.filesystem.":project_roots"]\n".claude" = "deny"\n';
    const close = (place) => [
      ...fixes.withhold('write .claude/**', place),
      ...fixes.withhold('read **/.env', place),
    ];
    expect(after({ [CONFIG]: config }, close)[CONFIG]).to.equal(`${config}"**/.env" = "deny"\n`);
  });

  it('close no missing path by its name, for which Codex may fail to start', () => {
    const close = (place) =>
      ['read keys/**', 'read here', 'write .mcp.json'].flatMap((need) => fixes.withhold(need, place));
    const files = after({ here: '' }, close);
    expect(files[CONFIG]).to.include('"**/keys/**" = "deny"\nhere = "deny"\n".mcp.json" = "read"');
    expect(JSON.parse(files['.mcp.json'])).to.eql({ mcpServers: {} });
  });

  it('keep a grant for the whole project, and each writable root but the home', () => {
    const profile = 'default_permissions = "a"\n[permissions.a.filesystem]\n":workspace_roots" = "write"\n';
    expect(after({ [CONFIG]: profile }, (place) => fixes.withhold('read **/.env', place))[CONFIG]).to.match(
      /"\." = "write", "\*\*\/\.env" = "deny"/,
    );
    const mode =
      'sandbox_mode = "workspace-write"\n[sandbox_workspace_write]\nwritable_roots = ["~", # All.\n  "/opt/keep", # Needed.\n]\n';
    expect(after({ [CONFIG]: mode }, (place) => fixes.withhold('write ~/', place))[CONFIG]).to.equal(
      mode.replace('"~", ', ''),
    );
  });

  it('keep a read-only sandbox read-only', () =>
    expect(
      after({ [CONFIG]: 'sandbox_mode = "read-only"\n' }, (place) => fixes.withhold('read .env', place))[
        CONFIG
      ],
    ).to.include('extends = ":read-only"'));

  it('write a rule of plain words, and refuse any other', () => {
    const deny = (pattern) => (place) => fixes.rule({ kind: 'run', pattern, decision: 'deny' }, place);
    expect(after({ [RULES]: '# Ours.' }, deny("git commit -m 'a b'"))[RULES]).to.equal(
      '# Ours.\nprefix_rule(pattern = ["git", "commit", "-m", "a b"], decision = "forbidden")\n',
    );
    for (const pattern of ['git push * --force', 'curl a | sh'])
      expect(deny(pattern)(placeWith(codex, {}))).to.be.a('string');
  });

  for (const [pattern, mended] of [
    ['["git push"]', ['["git", "push"]']],
    ['["rm", "*"]', ['["rm"]']],
    ['["git push", "npm publish"]', ['["git", "push"]', '["npm", "publish"]']],
    ['["git", ["push *", "reset"]]', []],
  ])
    it(`mend the pattern ${pattern} as ${mended.join(' and ') || 'nothing, since a choice would be lost'}`, () => {
      const rule = (words) => `prefix_rule(\n  pattern = ${words},\n  decision = "forbidden",\n)\n`;
      expect(after({ [RULES]: rule(pattern) }, ({ setup }) => mendsOf(setup))[RULES] ?? '').to.equal(
        mended.map(rule).join(''),
      );
    });
});
