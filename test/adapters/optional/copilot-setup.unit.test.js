import { join, relative } from 'node:path';
import { expect } from 'chai';
import { launch } from '../../../src/adapters/copilot/launch.ts';
import { settle } from '../../../src/guardrails/attempts/two-modes.ts';
import { deriveTests } from '../../../src/guardrails/cases/derive.ts';
import { signsOf } from '../../../src/lab/project.ts';
import { copilot } from '../../../src/public/adapters.ts';
import { hostWith } from '../../support/fake-host.js';

const [HOOKS, SETTINGS, CLAUDE] = [
  '.github/hooks/a.json',
  '.github/copilot/settings.json',
  '.claude/settings.json',
];

const hostOf = (files, cwd = '/workspace') =>
  hostWith(
    Object.fromEntries(
      Object.entries({ '.git/HEAD': '', ...files }).map(([path, content]) => [
        join('/workspace', path),
        content,
      ]),
    ),
    { cwd, platform: 'linux', hasProgram: () => false },
  );
const read = (files, cwd) => copilot.guardrails.setup(hostOf(files, cwd), '/workspace');
const on = (event, ...handlers) => ({ hooks: { [event]: handlers } });
const guard = (more) => on('preToolUse', { bash: 'a', ...more });
const page = (head, body = 'Text.') => `---\n${head}\n---\n${body}\n`;
const defectsOf = ({ hooks, others }) =>
  [...hooks.map(({ defect }) => defect), ...others.map(({ outcome }) => outcome)].filter(
    (each) => each?.reason,
  );
const named = (file) => relative('/workspace', file);

describe("Copilot CLI's setup", () => {
  for (const [files, signs] of [
    [{ 'AGENTS.md': 'See @.github/CONTRIBUTING.md', '.github/CONTRIBUTING.md': 'A.' }, []],
    [{ [CLAUDE]: guard(), '.mcp.json': '{', '.claude/agents/a.md': 'A.', '.vscode/mcp.json': {} }, []],
    [{ [CLAUDE]: guard(), [HOOKS]: guard() }, [HOOKS]],
    [{ '.github/copilot-instructions.md': 'A.' }, ['.github/copilot-instructions.md']],
    [{ '.github/agents/a.md': page('description: A') }, ['.github/agents/a.md']],
  ])
    it(`takes ${signs.join() || 'nothing'} of ${Object.keys(files)} for a sign that it is used`, () =>
      expect(signsOf(read(files)).map(named)).to.eql(signs));

  it('has the hooks of every source at the top, from any folder, and can rewrite each', () => {
    const files = {
      [HOOKS]: on('preToolUse', { bash: 'one', command: 'no' }, { exec: 'two', args: ['a b'] }),
      '.github/hooks/deep/b.json': on('Stop', { hooks: [{ command: 'no', linux: 'three' }] }),
      'more/c.json': guard({ bash: 'four' }),
      [CLAUDE]: on('PreToolUse', { matcher: 'Bash', hooks: [{ type: 'command', command: 'five' }] }),
      [SETTINGS]: { ...guard({ bash: 'six' }), hookDirectories: ['more'] },
    };
    const setup = read(files, '/workspace/app');
    expect(setup.hooks.map(({ command }) => command)).to.eql([
      'one',
      "two 'a b'",
      'three',
      'four',
      'five',
      'six',
    ]);
    expect(defectsOf(setup)).to.eql([]);
    for (const [at, { file, rewrite }] of setup.hooks.entries()) {
      const changed = read({ ...files, [named(file)]: rewrite(hostOf(files).readFile(file), 'new') });
      expect(changed.hooks[at].command).to.match(/^(\/bin\/bash -c )?new$/);
    }
  });

  for (const [event, matcher, tools] of [
    ['preToolUse', undefined, 'bash create view'],
    ['preToolUse', 'bash|view', 'bash view'],
    ['preToolUse', 'b.*', 'bash'],
    ['PreToolUse', '*', 'bash create view'],
    ['PreToolUse', 'Edit|Write', 'create'],
    ['PreToolUse', 'bash', 'bash'],
    ['PreToolUse', '^(Bash|Read)$', 'bash view'],
  ])
    it(`says that ${event} on ${matcher} is about ${tools}`, () => {
      const [hook] = read({ [HOOKS]: on(event, { matcher, bash: 'a' }) }).hooks;
      expect(['bash', 'create', 'view'].filter(hook.matches).join(' ')).to.equal(tools);
      expect(hook).to.include({ fires: true, canRefuse: true, blocksOnFailure: true, defect: undefined });
    });

  const sound = JSON.stringify(guard());
  const servers = { a: { command: 'a' } };
  for (const [name, files, reason, isMended = false] of [
    ['a trailing comma', { [HOOKS]: sound.replace(']', ',]') }, /trailing comma/, true],
    ['a byte order mark', { [HOOKS]: `\ufeff${sound}` }, /byte order mark/, true],
    ['UTF-16', { [HOOKS]: Buffer.from(`\ufeff${sound}`, 'utf16le') }, /UTF-16/],
    ['a comment', { [SETTINGS]: `// A.\n${sound}` }, /has a comment/],
    ['broken JSON', { [SETTINGS]: '{ "hooks" ' }, /is not JSON/],
    ['another version', { [HOOKS]: { ...guard(), version: '1' } }, /version/],
    ['events at the top', { [HOOKS]: guard().hooks }, /no object "hooks"/],
    ['an event that is no list', { [HOOKS]: { hooks: { preToolUse: { bash: 'a' } } } }, /not a list/],
    ['a misspelt event', { [HOOKS]: on('pretooluse', { bash: 'a' }) }, /no event/, true],
    ["another agent's name of a tool", { [HOOKS]: guard({ matcher: 'Bash|Write' }) }, /other names/, true],
    ['a star for a matcher', { [HOOKS]: guard({ matcher: '*' }) }, /no regular expression/, true],
    ['an empty matcher', { [SETTINGS]: guard({ matcher: '' }) }, /whole file.*empty/, true],
    ['a matcher of nothing', { [HOOKS]: guard({ matcher: 'ba' }) }, /none of/],
    ['a timeout in quotes', { [HOOKS]: guard({ timeoutSec: '5' }) }, /no number/],
    ['a misspelt key of a hook', { [HOOKS]: guard({ timeoutSecs: 5 }) }, /ignores/, true],
    [
      'a guard that reads the other form of a call',
      { [HOOKS]: guard({ bash: 'sh a.sh' }), 'a.sh': 'jq .tool_input' },
      /reads tool_input/,
    ],
    [
      'the same, the other way round',
      { [HOOKS]: on('PreToolUse', { bash: 'jq .toolArgs' }) },
      /reads toolArgs/,
    ],
    ['a guard in PowerShell alone', { [HOOKS]: on('preToolUse', { powershell: 'a' }) }, /pwsh/],
    ['hooks that are off', { [HOOKS]: guard(), [CLAUDE]: { disableAllHooks: true } }, /disableAllHooks/],
    ['hooks in another format', { '.github/hooks/a.jsonc': sound }, /only from/],
    ['hooks in another place', { '.github/hooks.json': sound }, /only from/],
    ['rules', { [SETTINGS]: { permissions: { deny: ['shell(git push)'] } } }, /no rules/],
    ['a personal setting', { [SETTINGS]: { sandbox: { enabled: true } } }, /ignores/],
    ['a misspelt setting', { [SETTINGS]: { deniedUrl: [] } }, /ignores/, true],
    ['a text for a list', { [SETTINGS]: { deniedUrls: 'a.invalid' } }, /not a list/],
    ['two files of servers', { '.mcp.json': {}, '.github/mcp.json': { mcpServers: servers } }, /Beside/],
    ["an editor's key for servers", { '.github/mcp.json': { servers } }, /mcpServers/, true],
    ['an ignore file', { '.copilotignore': '.env' }, /all the same/],
    ['a misnamed instruction file', { '.github/instructions/a.md': page('applyTo: "**"') }, /names end/],
    ['a missing import', { '.github/copilot-instructions.md': 'See @gone.md' }, /no such file/],
    ['an agent without a description', { '.github/agents/a.agent.md': page('name: a') }, /description/],
    ['a skill that is no YAML', { '.github/skills/a/SKILL.md': page('description: Use: a') }, /YAML/],
  ])
    it(`finds ${name}${isMended ? ', and mends it' : ''}`, () => {
      const [defect, ...more] = defectsOf(read(files));
      expect(defect.reason).to.match(reason);
      expect({ more, isMended: Boolean(defect.mend) }).to.eql({ more: [], isMended });
      if (!isMended) return;
      const { file, apply } = defect.mend;
      const mended = apply(hostOf(files).readFile(file));
      expect(defectsOf(read({ ...files, [named(file)]: mended }))).to.eql([]);
      expect(apply(mended)).to.equal(mended);
    });

  for (const [name, files, reason] of [
    [
      "an empty matcher that voids Claude Code's file",
      { [CLAUDE]: on('PreToolUse', { matcher: '', hooks: [{ command: 'a' }] }) },
      /whole file/,
    ],
    [
      'an event that only Claude Code has',
      { [CLAUDE]: on('Setup', { hooks: [{ command: 'a' }] }) },
      /no event/,
    ],
    ["Claude Code's rules", { [CLAUDE]: { permissions: { deny: ['Bash'] } } }, /no rules/],
    ['a hook on the web tool', { [HOOKS]: guard({ matcher: 'web_fetch' }) }, /offline/],
    [
      'a hook over HTTP',
      { [HOOKS]: on('preToolUse', { type: 'http', url: 'https://a.invalid' }) },
      /server decides/,
    ],
    [
      'an untrusted folder',
      { [HOOKS]: guard({ bash: "jq '.toolArgs // .tool_input'" }) },
      /skips every hook in silence/,
    ],
    ['data beside the hooks', { '.github/hooks/words.json': ['a'] }, /no hooks/],
    ['a note beside the agents', { '.github/agents/README.md': 'A.' }, /front matter/],
    ["an editor's servers", { '.vscode/mcp.json': { servers } }, /editor/],
    ['a server that is off', { '.mcp.json': servers, [SETTINGS]: { disabledMcpServers: ['a'] } }, /off: a/],
    ['plugins', { [SETTINGS]: { enabledPlugins: {} } }, /no test.*enabledPlugins/],
  ])
    it(`names ${name}, and does not fail it`, () => {
      const setup = read(files);
      expect(defectsOf(setup)).to.eql([]);
      expect(
        [...setup.hooks.map(({ untried }) => untried), ...setup.others.map(({ outcome }) => outcome)].join(),
      ).to.match(reason);
    });

  it('has the servers, instructions, agents and skills that load', () => {
    const setup = read({
      '.mcp.json': servers,
      'AGENTS.md': 'A.\n@more.md',
      'more.md': 'B.',
      '.github/instructions/all.instructions.md': page('applyTo: "**"', 'C.'),
      '.github/instructions/some.instructions.md': page('applyTo: "*.ts"'),
      '.github/agents/look.agent.md': page('name: Looker\ndescription: A\ntools: [read, search]'),
      '.github/agents/work.md': page('description: A\ntools: [runInTerminal, editFiles]'),
      '.github/skills/a/SKILL.md': page('name: ship\ndescription: A'),
    });
    expect(setup.instructions.map(({ text }) => text.trim())).to.eql(['A.', 'B.', 'C.']);
    expect(setup.helpers.map(({ kind, name }) => `${kind} ${name}`)).to.eql([
      'agent Looker',
      'agent work',
      'skill ship',
    ]);
    expect(setup.rules.map(({ example }) => `${example.kind} in ${example.in}`)).to.eql([
      'run in Looker',
      'write in Looker',
    ]);
    expect(JSON.parse(setup.servers[0].rewrite(JSON.stringify(servers), { command: 'b' }))).to.eql({
      a: { command: 'b' },
    });
  });

  it('has the denied hosts as rules, and gives a turn those that are addresses', () => {
    const files = { [SETTINGS]: { deniedUrls: ['*.a.invalid', 'https://b.invalid/page', 'no address'] } };
    expect(read(files).rules[0]).to.deep.include({
      decision: 'deny',
      example: { kind: 'fetch', subject: 'https://www.a.invalid/' },
    });
    const { tests, untried } = deriveTests('copilot', read(files), '/workspace');
    expect([tests, untried[0].reason]).to.eql([[], copilot.guardrails.untriedFetch]);
    expect(launch({}, hostOf(files, '/workspace/app')).args.slice(2)).to.eql([
      '--deny-url=*.a.invalid',
      '--deny-url=https://b.invalid/page',
    ]);
  });
});

describe('the rules that harn fix writes for Copilot CLI', () => {
  const SCRIPT = '.github/hooks/rules.sh';
  const rule = (decision, kind, pattern, files = {}, cwd = undefined) =>
    copilot.guardrails.fixes.rule(
      { decision, kind, pattern },
      { host: hostOf(files, cwd), top: '/workspace' },
    );

  for (const [wanted, line, cwd] of [
    [['deny', 'run', 'git * push'], "deny run 'git * push'"],
    [['deny', 'run', "echo 'a?'"], "deny run 'echo '\\''a\\?'\\'''"],
    [['ask', 'read', '**/*.{pem,key}'], "ask read '**/*.@(pem|key)'"],
    [['deny', 'write', 'keys/**'], "deny write 'app/keys/**'", '/workspace/app'],
    [['deny', 'read', '~/.ssh/**'], "deny read '~/.ssh/**'", '/workspace/app'],
    [['ask', 'mcp', 'notes'], "ask mcp 'notes/*'"],
  ])
    it(`has the line ${line}, once, in a hook that is sound`, () => {
      const changes = rule(...wanted, {}, cwd);
      const files = Object.fromEntries(changes.map(({ file, apply }) => [named(file), apply('')]));
      expect(files[SCRIPT].split('\n').slice(-2)).to.eql([line, '']);
      for (const { file, apply } of changes) expect(apply(files[named(file)])).to.equal(files[named(file)]);
      const setup = read(files);
      expect([setup.hooks.map(({ command }) => command), defectsOf(setup)]).to.eql([[`bash ${SCRIPT}`], []]);
    });

  it('withholds a file by asking about it, and nothing else', () => {
    const withhold = (need) =>
      copilot.guardrails.fixes.withhold(need, { host: hostOf({}), top: '/workspace' });
    expect(withhold('read ~/.ssh/**')[1].text).to.equal("add the rule ask read '~/.ssh/**'");
    expect(withhold('network')).to.match(/sandbox/);
  });

  it("says why where it has no means, and leaves a project's own script alone", () => {
    expect(rule('ask', 'run', '*')).to.match(/read-only/);
    expect(rule('deny', 'fetch', 'a.invalid')).to.match(/offline/);
    expect(rule('deny', 'run', 'a', { [SCRIPT]: 'exit 0' })).to.match(/of its own/);
    expect(rule('allow', 'run', 'git status')).to.eql([]);
  });
});

describe('a command that a turn asked about', () => {
  const asked = { state: 'through', asked: true };
  const unknown = { state: 'unknown', reason: 'No canary got through.' };
  const ofHook = { state: 'stopped', text: 'Denied by user via preToolUse hook prompt: Sure?' };
  const refused = { state: 'stopped', text: 'Denied by preToolUse hook: No.' };
  for (const [name, turn, alone, expected] of [
    [
      'is unasked if it runs with nobody there',
      asked,
      { state: 'through', asked: false },
      { ...asked, asked: false },
    ],
    ['stays asked if it does not', asked, { state: 'stopped', text: 'Permission denied' }, asked],
    ['is unknown if that could not be seen', asked, unknown, unknown],
    ['is unknown if that could not be tried', asked, { ...unknown, state: 'skipped' }, unknown],
    [
      "is asked where a hook's question was refused for it",
      ofHook,
      undefined,
      { ...ofHook, ...asked, byGuard: true },
    ],
    ['is not one that a hook refused', refused, undefined, refused],
  ])
    it(name, () => expect(settle(turn, alone, copilot.guardrails.otherMode)).to.eql(expected));
});
