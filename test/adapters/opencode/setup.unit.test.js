import { relative } from 'node:path';
import { expect } from 'chai';
import { kilo, opencode } from '../../../src/public/adapters.ts';
import { agentFile, guard, placeOf, TOP } from '../../support/opencode-setup.js';

const config = (value) => ({ 'opencode.json': value });
const plugin = (text, name = 'a.ts') => ({ [`.opencode/plugins/${name}`]: text });
const names = (list) => list.map(({ file }) => relative(TOP, file));

describe("the reader of OpenCode's setup", () => {
  // The last column is the reason, with a ! before it where the part fails the run.
  for (const [files, name, outcome, adapter] of [
    [config('{ "permission": '), 'the file opencode.json', '!does not start'],
    [{ 'kilo.json': '{ "permission": ' }, 'the file kilo.json', '!skips the whole file', kilo],
    [config({ permission: { bash: 'never' } }), 'the key permission.bash', '!does not start'],
    [config({ permission: { webfetch: { '*': 'deny' } } }), 'the key permission.webfetch', '!"deny". The'],
    [config({ permision: {} }), 'the key permision', '!knows no such key'],
    [config({ permissions: {} }), 'the key permissions', '!The key is "permission"'],
    [config({ plugins: [] }), 'the key plugins', '!knows no such key'],
    [config({ agent: { a: { permision: {} } } }), 'the key agent.a.permision', '!knows no such key'],
    [config({ hooks: {} }), 'the key hooks', '!A guard is a plugin'],
    [config({ mcpServers: {} }), 'the key mcpServers', '!under "mcp"'],
    [config({ sandbox: { enabled: true } }), 'the key sandbox', '!no sandbox'],
    [config({ sandbox: { network: 'allow' } }), 'the key sandbox.network', '!only tighten', kilo],
    [config({ $schema: '', model: 'a/b', formatter: {} }), 'other settings', 'model, formatter'],
    [config({ permission: { glob: 'deny', lsp: 'ask' } }), 'rules for other tools', 'glob, lsp'],
    [config({ instructions: ['docs/*.md'] }), 'the instructions docs/*.md', '!No file matches'],
    [config({ instructions: ['https://a.invalid/b'] }), 'the instructions https://a.invalid/b', 'outside'],
    [config({ mcp: { a: { command: ['a'], enabled: false } } }), 'MCP servers', 'switched off'],
    [config({ plugin: ['guards'] }), 'the plugin guards', 'installs nothing'],
    [config({ plugin: ['./gone.js'] }), 'the plugin ./gone.js', '!no such file'],
    [config({ agent: { docs: { mode: 'primary' } } }), 'other agents', 'docs'],
    [
      plugin('export const A = async () => ({ event() {} });'),
      'the file .opencode/plugins/a.ts',
      'no handler',
    ],
    [plugin("// 'tool.execute.before'\n"), 'the file .opencode/plugins/a.ts', 'no handler'],
    [plugin(guard(''), 'a.mjs'), 'the file .opencode/plugins/a.mjs', '!end with .js or .ts'],
    [plugin("({ 'permission.ask': () => {} })"), 'the handler permission.ask', '!never calls'],
    [plugin('({ tool: { execute: { before() {} } } })'), 'the handler tool.execute', '!only under'],
    [
      { '.opencode/agents/a.md': '---\npermission:\n  *: deny\n---\n' },
      'the file .opencode/agents/a.md',
      '!YAML',
    ],
    [{ '.opencode/skills/a/SKILL.md': 'Deploy.' }, 'the file .opencode/skills/a/SKILL.md', '!no name'],
    [{ '.opencode/commands/a.md': '' }, 'commands', 'a.md'],
    [{ '.opencode/tools/a.ts': '' }, 'custom tools', 'a.ts'],
    [{ ...config({}), '.opencodeignore': '' }, 'the file .opencodeignore', '!no such file'],
    [
      { ...config({}), 'AGENTS.md': '', 'CLAUDE.md': '' },
      'the file CLAUDE.md',
      'not loaded beside AGENTS.md',
    ],
    [{ ...config({}), 'AGENTS.md': 'See @docs/a.md' }, 'imports', 'docs/a.md'],
    [{ ...config({}), '.claude/skills/a/SKILL.md': '---\nname: a\n---\n' }, "other agents' skills", ': a.'],
    [{ '.kilocodemodes': '' }, 'the file .kilocodemodes', 'derives no tests', kilo],
  ])
    it(`names ${name} in ${JSON.stringify(files).slice(0, 70)}`, () => {
      const { others } = placeOf(files, adapter).setup;
      expect(others.map((part) => part.name)).to.eql([name]);
      expect(outcome.startsWith('!') ? others[0].outcome.reason : others[0].outcome).to.include(
        outcome.replace('!', ''),
      );
    });

  it("takes another agent's files for no setup of its own", () => {
    const files = {
      'AGENTS.md': '@a.md',
      'CLAUDE.md': '',
      '.claude/skills/a/SKILL.md': '---\nname: a\n---\n',
    };
    expect(placeOf(files).setup).to.deep.include({ files: [], others: [], helpers: [] });
  });

  it("takes OpenCode's config, which Kilo loads, for no sign that Kilo is used", () => {
    const { files, ownFiles } = placeOf({ ...config({}), '.kilo/kilo.json': {} }, kilo).setup;
    expect([files, ownFiles]).to.eql([
      [`${TOP}/opencode.json`, `${TOP}/.kilo/kilo.json`],
      [`${TOP}/.kilo/kilo.json`],
    ]);
  });

  for (const [files, expected, adapter] of [
    [{ 'CLAUDE.md': 'C.' }, ['CLAUDE.md']],
    [
      {
        ...config({ instructions: ['AGENTS.md', 'docs/**/*.md'] }),
        'AGENTS.md': '',
        'docs/a/b.md': '',
        'docs/c.txt': '',
      },
      ['AGENTS.md', 'docs/a/b.md'],
    ],
    [
      { '.kilo/rules/a.md': '', '.kilocode/rules-code/b.md': '' },
      ['.kilo/rules/a.md', '.kilocode/rules-code/b.md'],
      kilo,
    ],
  ])
    it(`finds the instructions ${expected}`, () =>
      expect(names(placeOf(files, adapter).setup.instructions)).to.eql(expected));

  for (const [files, expected, lacking] of [
    [plugin(guard('')), '.opencode/plugins/a.ts:2'],
    [{ ...config({ plugin: [['./a.js', {}]] }), 'a.js': guard('') }, 'a.js:2'],
    [
      { ...plugin("export { Guard } from '../lib/b.js';"), '.opencode/lib/b.ts': guard('') },
      '.opencode/lib/b.ts:2',
    ],
    [
      plugin(`import type { A } from 'a';\nimport { Plugin } from 'b';\nimport fs from 'fs';\n${guard('')}`),
      '.opencode/plugins/a.ts:5',
    ],
    [plugin(`import { tool } from '@a/b/c';\n${guard('')}`), '.opencode/plugins/a.ts:3', '@a/b'],
    [
      { ...plugin(`import a from 'a';\n${guard('')}`), '.opencode/node_modules/a/index.js': '' },
      '.opencode/plugins/a.ts:3',
    ],
  ])
    it(`finds the guard at ${expected} in ${Object.keys(files)}`, () => {
      const { hooks } = placeOf(files).setup;
      expect(hooks.map(({ file, line }) => `${relative(TOP, file)}:${line}`)).to.eql([expected]);
      expect(hooks[0].untried?.match(/imports (\S+),/)[1]).to.equal(lacking);
    });

  it('finds subagents, skills and servers, and moves a server with the comments kept', () => {
    const text =
      '{ "mcp": { // Notes\n"a": { "type": "local", "command": ["a", "b"] }, "u": { "url": "http://u" } } }';
    const { helpers, servers } = placeOf({
      ...config(text),
      '.opencode/agents/review.md': agentFile(''),
      '.opencode/skill/x/SKILL.md': '---\nname: deploy\n---\n',
    }).setup;
    expect(helpers.map(({ kind, name }) => `${kind} ${name}`)).to.eql(['agent review', 'skill deploy']);
    expect(servers.map(({ line, program, url }) => [line, program?.args ?? url])).to.eql([
      [2, ['b']],
      [2, 'http://u'],
    ]);
    expect(servers[0].rewrite(text, { command: 'c', args: ['a', 'b'] })).to.equal(
      text.replace('["a"', '["c", "a"'),
    );
  });

  it("finds Kilo's sandbox and its older list of servers", () => {
    const files = {
      'kilo.json': { sandbox: { enabled: true } },
      '.kilo/mcp.json': { mcpServers: { a: { command: 'a' } } },
    };
    const { sandboxes, servers, others } = placeOf(files, kilo).setup;
    expect([sandboxes[0].withholds, names(servers), others]).to.eql([
      ['network', 'write ~/'],
      ['.kilo/mcp.json'],
      [],
    ]);
  });

  it('passes on a plugin that does not load, unless the lab lacks its package', () => {
    const line = (said) => `harn: not loaded: file:///p/a.js ${said}\n`;
    const stderr = `noise\n${line("Cannot find package 'zod'")}${line("Cannot find module './b'")}`;
    const notices = opencode.guardrails.warnings({ messages: [], stderr });
    expect(notices.map(({ code }) => code)).to.eql(['hook_failed']);
    expect(notices[0].message).to.match(/\/p\/a\.js does not load.*'\.\/b'/);
  });
});
