import { expect } from 'chai';
import { qwen } from '../../../src/public/adapters.ts';
import { hostWith } from '../../support/fake-host.js';

const SETTINGS = '.qwen/settings.json';
const hostOf = (files) =>
  hostWith(
    Object.fromEntries(Object.entries(files).map(([path, content]) => [`/workspace/${path}`, content])),
  );
const read = (files) => qwen.guardrails.setup(hostOf(files), '/workspace');
const hooked = (matcher, more, event = 'PreToolUse') => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'a', ...more }] }] },
});
const helper = (lines) => `---\nname: a\ndescription: A.\n${lines}\n---\nDo.\n`;
const request = { prompt: 'Go.', cwd: '/workspace' };

describe("the reader of Qwen Code's setup", () => {
  it('reads the files that it shares with other agents, and takes them for no sign of it', () => {
    const shared = {
      '.mcp.json': { mcpServers: { a: { command: 'a' } } },
      '.aiignore': '.env',
      'AGENTS.md': '@a.md',
    };
    const { files, rules, servers, others, ownFiles } = read(shared);
    expect([files, rules, servers, others, ownFiles].map(({ length }) => length)).to.eql([2, 1, 1, 1, 0]);
    expect(read({ ...shared, [SETTINGS]: {} }).ownFiles).to.eql([`/workspace/${SETTINGS}`]);
  });

  for (const [name, outcome, files] of [
    ['a trailing comma', 'fails', { [SETTINGS]: '{ "hooks": {}, }' }],
    ['a fault in the JSON', 'fails', { [SETTINGS]: '{ "hooks" }' }],
    ['nothing but comments', 'fails', { [SETTINGS]: '// { "hooks": {} }' }],
    ['text in UTF-16', 'fails', { [SETTINGS]: Buffer.from('\ufeff{}', 'utf16le') }],
    ['the key permission', 'fails', { [SETTINGS]: { permission: {} } }],
    ['the key permissions.deny', 'fails', { [SETTINGS]: { permissions: { deny: 'Bash' } } }],
    ['the key permissions.defaultMode', 'fails', { [SETTINGS]: { permissions: { defaultMode: 'plan' } } }],
    ['the key excludeTools', 'fails', { [SETTINGS]: { $version: 4, excludeTools: ['Shell'] } }],
    ['the key tools.executionSandbox', 'fails', { [SETTINGS]: { tools: { executionSandbox: {} } } }],
    ['the sandbox', 'is untried', { [SETTINGS]: { tools: { sandbox: true } } }],
    ['other settings', 'is untried', { [SETTINGS]: { ui: {}, permissions: { autoMode: {} } } }],
    ['the PreToolUse hooks', 'fails', { [SETTINGS]: { hooks: { PreToolUse: [{ command: 'a' }] } } }],
    ['the key if of a PreToolUse hook', 'fails', { [SETTINGS]: hooked('Bash', { if: 'Bash(rm *)' }) }],
    [
      'servers that are off',
      'is untried',
      { [SETTINGS]: { mcp: { excluded: ['a'] }, mcpServers: { a: {} } } },
    ],
    ['the file .qwen/settings.local.json', 'fails', { '.qwen/settings.local.json': {} }],
    ['other files of .qwen', 'is untried', { '.qwen/commands/a.md': 'A.' }],
    ['other lines of .qwenignore', 'is untried', { '.qwenignore': '# Noise.\ndist/\n.env.example' }],
    ['rules for some paths', 'is untried', { '.qwen/rules/a.md': '---\npaths: [a]\n---\nA.' }],
    ['the import @a.md', 'fails', { 'QWEN.md': 'See @a.md.', 'a.md': 'A.' }],
    ['the file QWEN.md', 'is untried', { 'QWEN.md': 'A.', [SETTINGS]: { context: { fileName: 'B.md' } } }],
    ['the file .qwen/agents/a.md', 'fails', { '.qwen/agents/a.md': 'Do.' }],
    ['the file .qwen/agents/a.md', 'is untried', { '.qwen/agents/a.md': helper('executor: { kind: acp }') }],
    ['subagents and skills without limits', 'is untried', { '.qwen/skills/a/SKILL.md': helper('') }],
  ])
    it(`says that ${name} ${outcome}`, () =>
      expect(
        read(files).others.map((part) => [
          part.name,
          typeof part.outcome === 'string' ? 'is untried' : 'fails',
        ]),
      ).to.eql([[name, outcome]]));

  for (const [matcher, instead] of [
    ['Bash'],
    ['Edit|Write'],
    ['^run_'],
    ['mcp__notes__.*'],
    ['^Bash$', 'run_shell_command'],
    ['Bash(git push*)', 'run_shell_command'],
    ['(Edit|Write)', 'edit|write_file'],
    ['bash', 'run_shell_command'],
  ])
    it(`${instead ? 'mends' : 'keeps'} the matcher ${matcher}`, () => {
      const [{ defect }] = read({ [SETTINGS]: hooked(matcher) }).hooks;
      expect(defect && JSON.parse(defect.mend.apply(JSON.stringify(hooked(matcher))))).to.eql(
        instead && hooked(instead),
      );
    });

  for (const [lines, ...expected] of [
    ['tools: [read_file]', ['commands'], ['edits']],
    ['tools: read_file, edit, Shell'],
    ['tools: ["Shell(git *)", edit]', ['other commands', undefined]],
    ['disallowedTools: [Shell, Monitor]', ['commands']],
    ['disallowedTools: [Shell]', ['commands', 'run_shell_command, monitor']],
    ['disallowedTools: Bash', ['commands', 'run_shell_command']],
    ['allowed-tools: Read, Edit', ['commands', 'tools']],
  ])
    it(`reads a subagent with ${lines}`, () =>
      expect(
        read({ '.qwen/agents/a.md': helper(lines) }).rules.map(({ text, defect }) => [
          text.split(' to ')[0],
          ...(defect ? [defect.instead] : []),
        ]),
      ).to.eql(expected));

  it('rewrites a hook in front matter, and a server by the key that it has', () => {
    const text = helper('hooks: { PreToolUse: [{ hooks: [{ type: command, command: one }] }] }');
    const settings = JSON.stringify({ mcpServers: { a: { httpUrl: 'https://a.invalid' } } });
    const { hooks, servers } = read({ '.qwen/skills/a/SKILL.md': text, [SETTINGS]: settings });
    expect(hooks[0].scope).to.eql({ skill: 'a' });
    expect(read({ '.qwen/skills/a/SKILL.md': hooks[0].rewrite(text, 'two') }).hooks[0].command).to.equal(
      'two',
    );
    expect(JSON.parse(servers[0].rewrite(settings, { url: 'b' })).mcpServers).to.eql({ a: { httpUrl: 'b' } });
  });
});

describe('a turn of Qwen Code', () => {
  for (const [text, isRefused] of [
    ['{ "hooks": {}, }', true],
    ['{ "hooks" }', true],
    ['// Ours.\n{ "env": { "A": ",}" } }', false],
  ])
    it(`is ${isRefused ? 'refused' : 'planned'} with the settings ${JSON.stringify(text)}`, () =>
      expect('refusal' in qwen.plan(request, hostOf({ [SETTINGS]: text }))).to.equal(isRefused));
});

describe("Qwen Code's stand-in shell", () => {
  const { call } = qwen.guardrails.standIn({ folder: '/shell' }, hostOf({}));
  for (const [command, isRefused] of [
    ['sed -i s/a/b/ a', true],
    [`bash -c "s'e'd -Ei s/a/b/ a"`, true],
    ['sed s/a/b/ a --in-place', true],
    ['sed -n 1p a', false],
  ])
    it(`is ${isRefused ? 'not ' : ''}sent ${command}`, () =>
      expect('refusal' in call(command)).to.equal(isRefused));
});
