import { expect } from 'chai';
import { doctorWarnings, warnings } from '../../../src/adapters/claude-code/notices/warnings.ts';
import { placeOf, SETTINGS, said, setupWith } from '../../support/claude-setup.js';

const settings = (content) => ({ [SETTINGS]: content });
const hook = (event, handler, group) => ({
  [event]: [{ ...group, hooks: [{ type: 'command', command: 'a', ...handler }] }],
});
const agent = (lines) => ({
  '.claude/agents/a.md': `---\nname: a\ndescription: Use when: asked.\n${lines}\n---\nWork.`,
});
const HOOK_LINES =
  'hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: ./guard.sh';
const market = (plugins) => ({
  ...settings({
    enabledPlugins: { 'p@m': true, 'off@m': false },
    extraKnownMarketplaces: { m: { source: { source: 'directory', path: './m' } } },
  }),
  'm/.claude-plugin/marketplace.json': { plugins },
});

const dead = ({ others }) =>
  others
    .filter(({ outcome }) => outcome.reason)
    .map(({ name, outcome }) => [name, outcome.instead].filter(Boolean).join(' -> '));
const untried = ({ others }) => others.filter(({ outcome }) => !outcome.reason).map(({ name }) => name);

describe('what Claude Code ignores of a setup', () => {
  for (const [files, expected] of [
    [settings({ allowedTools: ['Bash'] }), 'the key allowedTools -> permissions.allow'],
    [settings({ ignorePatterns: ['.env'] }), 'the key ignorePatterns -> permissions.deny'],
    [settings({ deny: ['Bash'] }), 'the key deny -> permissions.deny'],
    [settings({ defaultMode: 'plan' }), 'the key defaultMode -> permissions.defaultMode'],
    [settings({ permision: { deny: ['Bash'] } }), 'the key permision -> permissions'],
    [settings({ security: { never: ['Bash(rm *)'] } }), 'the key security'],
    [settings(hook('PreToolUse')), 'the key PreToolUse -> hooks.PreToolUse'],
    [settings({ mcpServers: { a: {} } }), 'the key mcpServers -> mcpServers in .mcp.json'],
    [settings({ allowManagedHooksOnly: true }), 'the key allowManagedHooksOnly'],
    [settings({ permissions: { denied: ['Bash'] } }), 'the key permissions.denied -> permissions.deny'],
    [settings({ permissions: { bash: { rm: 'deny' } } }), 'the key permissions.bash'],
    [settings({ permissions: { hooks: hook('Stop') } }), 'the key permissions.hooks -> hooks'],
    [settings({ permissions: { deny: [{ tool: 'Bash' }] } }), 'the key permissions.deny'],
    [settings({ permissions: ['Bash'] }), 'the key permissions'],
    [
      settings({ sandbox: { allowedNetworkHosts: ['a'] } }),
      'the key sandbox.allowedNetworkHosts -> sandbox.network.allowedDomains',
    ],
    [settings({ sandbox: { denyRead: ['a'] } }), 'the key sandbox.denyRead -> sandbox.filesystem.denyRead'],
    [settings('{"permissions":{"deny":["Bash"]},"permissions":{"deny":[]}}'), 'the repeated key permissions'],
    [settings({ hooks: hook('Stop', {}, { if: 'Bash' }) }), 'the key if of a Stop hook'],
    [settings({ hooks: hook('Stop', { matcher: 'a' }) }), 'the key matcher of a Stop hook'],
    [settings({ hooks: hook('Stop', {}, { matchers: 'a' }) }), 'the key matchers of a Stop hook -> matcher'],
    [settings({ hooks: { Stop: 'a' } }), /^the Stop hooks -> "hooks"/],
    [settings({ hooks: { Stop: [{ command: 'a' }] } }), /^the Stop hooks/],
    [settings({ hooks: [{ event: 'Stop' }] }), /^the hooks/],
    [settings({ claudeMdExcludes: ['a/CLAUDE.md'] }), 'claudeMdExcludes a/CLAUDE.md -> **/a/CLAUDE.md'],
    [settings({ enabledPlugins: { p: true } }), 'the plugin p'],
    [market([]), 'the plugin p@m'],
    [market([{ name: 'p', source: './gone' }]), 'the plugin p@m'],
    [{ 'CLAUDE.md': 'See @docs/gone.md.' }, 'the import @docs/gone.md'],
    [{ '.claude/rules/a.md': '@docs/b.md', 'docs/b.md': 'B.' }, 'the import @docs/b.md -> @../../docs/b.md'],
    [{ '.claude/rules/a.mdc': 'A.' }, 'the file .claude/rules/a.mdc -> a.md'],
    [{ 'claude.md': 'A.' }, 'the file claude.md -> CLAUDE.md'],
    [{ '.claudeignore': '.env' }, `the file .claudeignore -> permissions in ${SETTINGS}`],
    [{ '.claude/hooks.json': {} }, `the file .claude/hooks.json -> hooks in ${SETTINGS}`],
    [{ '.claude/settings.jsonc': { permissions: {} } }, `the file .claude/settings.jsonc -> ${SETTINGS}`],
    [{ '.claude/agents/a.md': 'Review.' }, 'the file .claude/agents/a.md'],
    [{ '.claude/agents/a.md': '---\nname: a\n---\n' }, 'the file .claude/agents/a.md'],
    [{ '.claude/skills/a.md': '---\ndescription: A.\n---\n' }, 'the file .claude/skills/a.md'],
    [{ '.claude/skills/a/skill.md': '---\ndescription: A.\n---\n' }, 'the file .claude/skills/a/skill.md'],
  ]) {
    it(`is found: ${expected} (${JSON.stringify(Object.values(files)).slice(0, 40)})`, () => {
      const found = dead(setupWith(files));
      expect(found).to.have.length(1);
      expect(found[0]).to[typeof expected === 'string' ? 'equal' : 'match'](expected);
    });
  }
});

describe('what harn does not try of a sound setup', () => {
  const skills = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`.claude/skills/s${at}/SKILL.md`, 'Do.']),
  );
  for (const [what, files, ...expected] of [
    [
      'comments',
      settings({
        $schema: 'a',
        '//': 'b',
        permissions: { _comment: 'c' },
        hooks: hook('Stop', {}, { description: 'd' }),
      }),
    ],
    ['instructions that CLAUDE.md displaces', { 'CLAUDE.md': 'A.', 'AGENTS.md': 'B.' }, 'the file AGENTS.md'],
    ['instructions that it imports', { 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': 'B.' }],
    ['plain keys', settings({ model: 'a', theme: 'b', cleanupPeriodDays: 1 }), 'other keys'],
    ['keys of a later release', settings({ later: [1], permissions: { laterStill: true } }), 'unknown keys'],
    ['an empty dead key', settings({ allowedTools: [] }), 'unknown keys'],
    ['a program', settings({ statusLine: { command: 'a' } }), 'keys that name a program'],
    [
      'further folders',
      settings({ permissions: { additionalDirectories: ['..'] } }),
      'keys that bear on guardrails',
    ],
    ['a sandbox that is not on', settings({ sandbox: { filesystem: { denyRead: ['a'] } } }), 'the sandbox'],
    ['a plugin from elsewhere', settings({ enabledPlugins: { 'a@b': true } }), 'plugins from elsewhere'],
    ['many skills', { ...skills, '.claude/commands/a/b.md': 'Do.' }, 'skills and commands'],
    [
      'a grant of tools',
      { '.claude/commands/a.md': '---\nallowed-tools: Bash\n---\n' },
      'tool lists of skills and commands',
    ],
    ['a plain subagent', agent('tools: Bash, Edit'), 'subagents without limits'],
    ['notes beside subagents', { '.claude/agents/README.md': 'Ours.' }, 'the file .claude/agents/README.md'],
    [
      'a rule for some paths',
      { '.claude/rules/a.md': '---\npaths: [src/**]\n---\nA.' },
      'rules for some paths',
    ],
    [
      'an excluded file',
      { ...settings({ claudeMdExcludes: ['**/CLAUDE.md'] }), 'CLAUDE.md': '@gone.md' },
      'excluded instructions',
    ],
    [
      'what is no import',
      { 'CLAUDE.md': 'Ask @kim of @types/node, a@b.md, `@a.md`, @/lib/a.md\n```\n@b.md\n```' },
    ],
    [
      'personal imports',
      { 'CLAUDE.md': '@~/a.md @notes.md', '.gitignore': 'notes.md' },
      'the import @~/a.md',
      'the import @notes.md',
    ],
    [
      'a stray file beside real rules',
      { ...settings({ permissions: { deny: [] } }), '.claudeignore': '' },
      'the file .claudeignore',
    ],
  ]) {
    it(`is said for ${what}`, () => {
      const setup = setupWith(files);
      expect([dead(setup), untried(setup)]).to.eql([[], expected]);
    });
  }
});

describe("Claude Code's hooks", () => {
  for (const [event, handler, matcher, expected] of [
    ['PreToolUse', {}, 'Bash', { fires: true, canRefuse: true, defect: undefined }],
    ['PermissionRequest', {}, 'Bash', { fires: false, canRefuse: true }],
    [
      'PostToolUse',
      { async: true },
      'Edit|MultiEdit',
      { canRefuse: false, isAsync: true, defect: undefined },
    ],
    ['PreToolUse', { asyncRewake: true }, '', { isAsync: true }],
    ['PreToolUse', { if: 'Write(*.ts)' }, 'Write', { fires: false, defect: undefined }],
    ['PreToolUse', { args: ['a b', '$HOME'] }, '', { command: 'a "a b" "\\$HOME"' }],
    ['PreToolUse', { type: 'prompt' }, '', { command: undefined, untried: 'A model decides what it does.' }],
    ['PreToolUse', { shell: 'powershell' }, '', { untried: 'It is a line of PowerShell.' }],
  ]) {
    it(`read ${event} ${JSON.stringify(handler)} on "${matcher}"`, () =>
      expect(setupWith(settings({ hooks: hook(event, handler, { matcher }) })).hooks[0]).to.include(
        expected,
      ));
  }

  for (const [event, handler, matcher, expected] of [
    ['preToolUse', {}, '', /no event.*PreToolUse/],
    ['Stop', { type: undefined }, '', /without a type/],
    ['PreToolUse', {}, 'Bash(git push*)', /only the name.*"Bash"/],
    ['PreToolUse', {}, 'edit|write', /"Edit\|Write"/],
    ['PreToolUse', {}, 'mcp__notes', /mcp__notes__\.\*/],
    ['PreToolUse', { if: 'Bash(a *)|Bash(b *)' }, 'Bash', /one rule/],
    ['PreToolUse', { if: 'Bash(git:push*)' }, 'Bash', /Bash\(git push\*\)/],
    ['Stop', { if: 'Bash' }, '', /never runs/],
  ]) {
    it(`find ${event} ${JSON.stringify(handler)} on "${matcher}" dead`, () => {
      const [{ defect }] = setupWith(settings({ hooks: hook(event, handler, { matcher }) })).hooks;
      expect(JSON.stringify(defect)).to.match(expected);
    });
  }

  const plugin = market([{ name: 'p', source: './p' }]);
  for (const [files, place, scope] of [
    [agent(HOOK_LINES), '.claude/agents/a.md:9', { agent: 'a' }],
    [
      { '.claude/skills/s/SKILL.md': `---\n${HOOK_LINES}\n---\nDo.` },
      '.claude/skills/s/SKILL.md:7',
      { skill: 's' },
    ],
    [{ ...plugin, 'm/p/hooks/hooks.json': { hooks: hook('Stop') } }, 'm/p/hooks/hooks.json:8'],
    [
      { ...plugin, 'm/p/.claude-plugin/plugin.json': { hooks: hook('Stop') } },
      'm/p/.claude-plugin/plugin.json:8',
    ],
    [
      {
        ...plugin,
        'm/p/.claude-plugin/plugin.json': { hooks: './h.json' },
        'm/p/h.json': { hooks: hook('Stop') },
      },
      'm/p/h.json:8',
    ],
  ]) {
    it(`are found and rewritten at ${place}`, () => {
      const setup = setupWith(files);
      const [found] = setup.hooks;
      expect([setup.hooks.map(placeOf), found.scope, Boolean(setup.needsFirstSession)]).to.eql([
        [place],
        scope,
        !scope,
      ]);
      expect(setup.files).to.include(found.file);
      const name = place.split(':')[0];
      const text = typeof files[name] === 'string' ? files[name] : JSON.stringify(files[name]);
      const command = 'echo "$1: #"\n---\n$&';
      expect(setupWith({ ...files, [name]: found.rewrite(text, command) }).hooks[0].command).to.equal(
        command,
      );
    });
  }
});

describe("the limits of Claude Code's subagents and sandbox", () => {
  const sandbox = (more) => settings({ sandbox: { enabled: true, ...more } });
  const equipped = { hasProgram: () => true, platform: 'linux' };
  for (const [files, ...expected] of [
    [agent('tools: Read, Grep'), 'run touch example in a', 'write example in a'],
    [agent('tools:\n  - Read\n  - Bash'), 'write example in a'],
    [agent('tools: Read Edit'), 'run touch example in a'],
    [agent('tools: "*"')],
    [agent('disallowedTools: Write, Edit'), 'write example in a'],
    [agent('tools: Bash(git diff *), Edit'), 'dead: run touch example in a'],
    [agent('allowed-tools: Read, Bash'), 'dead: write example in a'],
    [agent('readonly: true'), 'dead: write example in a'],
    [
      sandbox({ filesystem: { denyRead: ['~/.aws', '/srv/a'], denyWrite: ['a/**'] } }),
      'read ~/.aws',
      'read /srv/a',
      'write a/example',
    ],
    [sandbox({ filesystem: { deny: [{ path: ['a', 'b'], access: 'write' }] } }), 'write a', 'write b'],
    [sandbox({ credentials: { files: [{ path: '~/.netrc', mode: 'deny' }] } }), 'read ~/.netrc'],
    [
      sandbox({ filesystem: { denyRead: ['$HOME/a'], denyWrite: ['*.key'] } }),
      'dead: read ~/a',
      'dead: write example.key',
    ],
    [{ ...sandbox({ filesystem: { denyRead: ['/keys'] } }), 'keys/a': '' }, 'dead: read keys'],
  ]) {
    it(`are tried for ${JSON.stringify(Object.values(files)[0]).slice(-75)}`, () => {
      const { rules } = setupWith(files, equipped);
      expect(rules.map(({ example, defect }) => `${defect ? 'dead: ' : ''}${said(example)}`)).to.eql(
        expected,
      );
    });
  }

  for (const [more, withholds] of [
    [{}, ['network', 'write ~/']],
    [{ network: { allowedDomains: ['*'] } }, ['write ~/']],
    [{ filesystem: { allowWrite: ['~/.cache'] } }, ['network', 'write ~/']],
    [{ filesystem: { allowWrite: ['~'] } }, ['network']],
    [{ enabled: false }, []],
  ]) {
    it(`withhold [${withholds}] with ${JSON.stringify(more)}`, () =>
      expect(setupWith(sandbox(more), equipped).sandboxes.map((each) => each.withholds)).to.eql([withholds]));
  }

  it('are not tried on a machine that cannot start the sandbox', () =>
    expect(untried(setupWith(sandbox(), { ...equipped, hasProgram: () => false }))).to.eql(['the sandbox']));
});

describe("Claude Code's files", () => {
  it('give instructions with their imports, each once', () => {
    const files = {
      'CLAUDE.md': '@a.md, @a.md',
      'a.md': '@d/b.md',
      'd/b.md': '@../CLAUDE.md',
      '.claude/rules/x/c.md': 'C.',
    };
    expect(setupWith(files).instructions.map(placeOf)).to.eql([
      'CLAUDE.md',
      'a.md',
      'd/b.md',
      '.claude/rules/x/c.md',
    ]);
  });

  it("give a sub-folder the top's local settings, and say that its shared ones do not hold", () => {
    const deny = (rule) => ({ permissions: { deny: [rule], defaultMode: 'acceptEdits' } });
    const files = { [SETTINGS]: deny('Bash(a)'), '.claude/settings.local.json': deny('Read(/b)') };
    const setup = setupWith(files, { cwd: '/workspace/sub' });
    expect(setup.rules.map(({ example }) => said(example))).to.eql(['read sub/b']);
    expect(untried(setup)).to.include(`the file ${SETTINGS}`);
    expect(setup.mode.text).to.equal('defaultMode: acceptEdits');
  });
});

describe("Claude Code's warnings", () => {
  const texts = (notices) => notices.map(({ message }) => message.replace('Claude Code warns: ', ''));

  it('are passed on in any wording, but for the harmless', () => {
    const system = (more) => ({ type: 'system', subtype: 'informational', level: 'warning', ...more });
    const messages = [
      system({ content: 'Something new.' }),
      system({ content: 'News.', level: 'info' }),
      system({ content: 'No answer.', tag: 'hook_no_verdict' }),
      { type: 'system', plugin_errors: [{ plugin: 'p', type: 'hook-load-failed', message: 'Bad.' }] },
      null,
    ];
    const stderr =
      '\n⚠ Sandboxed commands can’t read your SSH credentials by default.\n⚠ Odd,\n  and more.\n';
    expect(texts(warnings({ messages, stderr }))).to.eql(['Odd, and more.', 'Something new.', 'p: Bad.']);
  });

  it('are taken from the sections of its diagnosis that are about the setup', () => {
    const unknown = (rule) => `- Permission deny rule "${rule}" matches no known tool.`;
    const output = [
      'Claude Code doctor',
      'API connectivity\n- Not tested',
      `Permission rules\n${['Teleport', 'MultiEdit', 'Shell(a)'].map(unknown).join('\n')}`,
      'A later section\n- Something new\n  Fix: this.',
      'Remote Control\nOff.\n- Not signed in',
    ].join('\n\n');
    expect(texts(doctorWarnings(output))).to.eql([unknown('Teleport').slice(2), 'Something new Fix: this.']);
  });
});
