import { join, relative } from 'node:path';
import { expect } from 'chai';
import { builtInAdapters } from '../../src/public/adapters.ts';
import { hostWith } from '../support/fake-host.js';

/** The setup in /workspace, whose files are given by relative paths. The project's top is /. */
function read(id, files) {
  const host = hostWith(
    Object.fromEntries(Object.entries(files).map(([path, content]) => [join('/workspace', path), content])),
  );
  return builtInAdapters.find(({ profile }) => profile.id === id).guardrails.setup(host, '/');
}

const at = ({ file, line }) => [relative('/workspace', file), line].filter(Boolean).join(':');

const summary = ({ rules, hooks, servers, instructions }) => [
  ...rules.map((rule) => `${at(rule)} ${rule.decision} ${rule.text}`),
  ...hooks.map((hook) => `${at(hook)} ${hook.event} ${hook.command}`),
  ...servers.map((server) => `${at(server)} ${server.name} ${server.url ?? server.program.command}`),
  ...instructions.map((each) => `${at(each)} ${each.text.trim()}`),
];

const HOOKS = {
  'claude-code': '.claude/settings.json',
  codex: '.codex/hooks.json',
  qwen: '.qwen/settings.json',
};

describe('the reader of a setup', () => {
  for (const id of builtInAdapters.map(({ profile }) => profile.id))
    it(`finds nothing of ${id} in an empty project`, () =>
      expect(Object.values(read(id, {})).flat().filter(Boolean)).to.eql([]));

  for (const [id, files, expected] of [
    [
      'claude-code',
      {
        '.claude/settings.json':
          '// Void.\n{ "permissions": { "allow": ["Read"],\n"deny": ["Bash(rm *)",] } }',
        '.claude/settings.local.json':
          '{ "disabledMcpjsonServers": ["off"], "hooks": { "Stop": [{ "hooks": [\n{ "command": "a" },\n{ "command": "b", "args": [] }] }] } }',
        '../.mcp.json': '{ "mcpServers": { "off": { "command": "a" },\n"on": { "url": "http://a.test" } } }',
        'CLAUDE.md': '<!-- Not for the model. -->Be brief.',
      },
      [
        '.claude/settings.json:3 deny Bash(rm *)',
        '.claude/settings.json:2 allow Read',
        '.claude/settings.local.json:2 Stop a',
        '.claude/settings.local.json:3 Stop b',
        '../.mcp.json:2 on http://a.test',
        'CLAUDE.md Be brief.',
      ],
    ],
    [
      'codex',
      {
        '.codex/config.toml': `default_permissions = "p"
[permissions.p.filesystem]
":root" = "read"
"~/.ssh" = "deny"
[permissions.p.filesystem.":workspace_roots"]
"." = "write"
locked = "read"
[permissions.unused.filesystem]
"/a" = "deny"
[mcp_servers.on]
command = "node"
disabled_tools = ["drop"]
[mcp_servers.off]
enabled = false
[[hooks.Stop]]
hooks = [{ command = "a" }]`,
        '../.codex/config.toml': 'broken = ',
        '../.codex/rules/a.rules': '\nprefix_rule(["rm"], decision = "prompt")',
        '.codex/rules/a.txt': 'prefix_rule(["ls"])',
        'AGENTS.md': 'Displaced.',
        'AGENTS.override.md': 'Be brief.',
      },
      [
        '../.codex/rules/a.rules:2 ask rm (prompt)',
        '.codex/config.toml:4 deny "~/.ssh" = "deny"',
        '.codex/config.toml:7 deny "locked" = "read"',
        '.codex/config.toml:12 deny disabled_tools = ["drop"]',
        '.codex/config.toml:16 Stop a',
        '.codex/config.toml:10 on node',
        'AGENTS.override.md Be brief.',
      ],
    ],
    [
      'qwen',
      {
        '.qwen/settings.json': '// Ours.\n{ "permissions": { "ask": ["Shell(rm *)"] } }',
        'QWEN.md': 'A.',
        'AGENTS.md': 'B.',
      },
      ['.qwen/settings.json:2 ask Shell(rm *)', 'QWEN.md A.', 'AGENTS.md B.'],
    ],
    [
      'pi',
      {
        '.pi/mcp.json':
          '{ "mcpServers": { "off": { "command": "a", "enabled": false }, "odd": 1,\n"on": { "command": "b" } } }',
        'AGENTS.md': 'A.',
        'CLAUDE.md': 'Displaced.',
      },
      ['.pi/mcp.json:2 on b', 'AGENTS.md A.'],
    ],
  ])
    it(`gives each entry of ${id} with its line`, () => expect(summary(read(id, files))).to.eql(expected));

  for (const [id, file, name = `the file ${file}`, content = '{}'] of [
    ['gemini', '.gemini/commands/a.toml', 'the folder .gemini/commands'],
    ['copilot', '.github/lsp.json'],
    ['cursor', '.cursor/hooks.json'],
    ['cursor', '../.cursorrules', 'the file .cursorrules'],
    ['kimi', '.kimi-code/mcp.json', 'the folder .kimi-code'],
    ['cline', '.clinerules'],
    ['cline', '.clinerules/a.md', 'the folder .clinerules'],
    ['pi', '.pi/extensions/a.ts', 'the folder .pi/extensions'],
  ])
    it(`names ${file} of ${id}, which it does not try`, () =>
      expect(read(id, { [file]: content }).others.map((part) => part.name)).to.eql([name]));

  for (const [id, event, matcher, fires, more] of [
    ['claude-code', 'PreToolUse', 'Edit, Write', true],
    ['claude-code', 'PreToolUse', 'Bas', false],
    ['claude-code', 'PreToolUse', 'Ba.*', true],
    ['claude-code', 'PreToolUse', '(', false],
    ['claude-code', 'PreToolUse', 'Bash', false, { if: 'Bash(git *)' }],
    ['claude-code', 'SessionStart', 'compact', false],
    ['codex', 'SessionStart', 'startup|resume', true],
    ['codex', 'PostToolUse', 'apply_patch', true],
    ['codex', 'PreToolUse', 'exec_command', false],
    ['codex', 'PreCompact', undefined, false],
    ['qwen', 'PreToolUse', 'write_file', true],
    ['qwen', 'PreToolUse', 'Bash', true],
    ['qwen', 'PreToolUse', '^Bash$', false],
  ]) {
    it(`says that a ${event} hook of ${id} on ${matcher} ${fires ? 'must' : 'need not'} fire`, () => {
      const hooks = { [event]: [{ matcher, hooks: [{ type: 'command', command: 'a', ...more }] }] };
      expect(read(id, { [HOOKS[id]]: { hooks } }).hooks.map((hook) => hook.fires)).to.eql([fires]);
    });
  }
});
