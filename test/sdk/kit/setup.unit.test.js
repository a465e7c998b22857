import { expect } from 'chai';
import { editText } from '../../../src/base/text/read-text.ts';
import { setup } from '../../../src/sdk/kit/index.ts';
import { hostWith } from '../../support/fake-host.js';

const [JSON_FILE, TOML_FILE] = ['/p/a.json', '/p/a.toml'];
const SAVED = {
  plain: (text) => text,
  'Windows line ends': (text) => text.replaceAll('\n', '\r\n'),
  'a byte order mark': (text) => `\ufeff${text}`,
};

const TOML = `# Ours.
top.dotted = 1
[mcp_servers.notes] # Kept.
command = 'node' # Why.
args = [
  "a", # First.
  "b",
]

[[hooks.Stop]]
[[hooks.Stop.hooks]]
command = '''one'''
[[hooks.Stop]]
hooks = [{ "😀" = 1, command = 'two' }]
[[hooks.PreToolUse]]
matcher = "Bash"
[[hooks.PreToolUse.hooks]]
type = "prompt"
[[hooks.PreToolUse.hooks]]
command = """three"""
`;
const JSONC = `// Ours.
{
  "mcp_servers": { "notes": { "command": "node" /* Why. */ } },
  "hooks": {
    "Stop": [
      { "hooks": [{ "command": "one" }] },
      { "hooks": [{ "😀": 1, "command": "two" }] },
    ],
    "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "prompt" },
      { "command": "three" }] }]
  }
}
`;

describe('the helpers for a setup', () => {
  it('find files up to the top, and only the first of alternatives', () => {
    const host = hostWith({ '/a': '0', '/p/a': '1', '/p/b': '2', '/p/q/b': '' }, { cwd: '/p/q' });
    const found = (names) => setup.find(host, setup.folders(host, '/p'), names).map(({ file }) => file);
    expect(found(['a', 'b'])).to.eql(['/p/q/b', '/p/a', '/p/b']);
    expect(found([['a', 'b']])).to.eql(['/p/q/b', '/p/a']);
  });

  for (const [how, save] of Object.entries(SAVED)) {
    for (const [file, source, lines] of [
      [TOML_FILE, TOML, [12, 14, 17, 20, 3]],
      [JSON_FILE, JSONC, [6, 7, 9, 10, 3]],
    ]) {
      const text = save(source);
      const open = (text) => setup.open({ file, text });

      it(`give the line of each entry of ${file}, saved with ${how}`, () => {
        const entries = [...setup.hooks(open(text)), ...setup.servers(open(text), 'mcp_servers')];
        expect(entries.map(({ line }) => line)).to.eql(lines);
      });

      it(`rewrite each hook of ${file} and no other character, saved with ${how}`, () => {
        const command = `a\n'''"\\ $& \u007f`;
        for (const [at, hook] of setup.hooks(open(text)).entries()) {
          if (!hook.command) continue;
          expect(setup.hooks(open(hook.rewrite(text, command)))[at].command).to.equal(command);
          expect(hook.rewrite(text, 'new')).to.equal(
            text.replace(RegExp(`['"]+${hook.command}['"]+`), '"new"'),
          );
        }
      });

      it(`rewrite a server of ${file} and keep the comments, saved with ${how}`, () => {
        const target = { command: '/bin/relay', args: ["it's", 'a', 'b'] };
        const edited = setup.servers(open(text), 'mcp_servers')[0].rewrite(text, target);
        expect(setup.servers(open(edited), 'mcp_servers')[0].program).to.eql({ ...target, env: {} });
        const marks = (text) => text.match(/\ufeff|Ours|Kept|Why|First/g);
        expect(marks(edited)).to.eql(marks(text));
        expect(new Set(edited.match(/\r?\n/g))).to.eql(new Set(text.match(/\r?\n/g)));
      });
    }
  }

  for (const [what, file, text, path, value, expected] of [
    ['an empty file', JSON_FILE, '', ['a', 0], 1, '{\n  "a": [\n    1\n  ]\n}\n'],
    ['a new key', JSON_FILE, '{\r\n\t"a": 1 // c\r\n}', ['b'], 2, '{\r\n\t"a": 1, // c\r\n\t"b": 2\r\n}'],
    ['the last of a repeated key', JSON_FILE, '{"a":1,"a":2}', ['a'], 3, '{"a":1,"a":3}'],
    ['a list, which keeps its trailing comma', JSON_FILE, '{"a":[1,]}', ['a'], [2, 3], '{"a":[2, 3,]}'],
    ['a shorter list', JSON_FILE, '{"a":[1, /* c */ 2, 3]}', ['a'], [4], '{"a":[4 /* c */]}'],
    ['nothing in broken JSON', JSON_FILE, '{"a":[1 2]}', ['a'], [3], '{"a":[1 2]}'],
    [
      'a new key of a table',
      TOML_FILE,
      '[t] # c\na = 1.0\n',
      ['t', 'b'],
      true,
      '[t] # c\na = 1.0\nb = true\n',
    ],
    [
      'a number',
      TOML_FILE,
      'a = 1 # c\nb = 9007199254740993\n',
      ['a'],
      2,
      'a = 2 # c\nb = 9007199254740993\n',
    ],
    ['nothing in broken TOML', TOML_FILE, 'a = 1\na = 2\n', ['a'], 3, 'a = 1\na = 2\n'],
  ])
    it(`set ${what}`, () => expect(setup.set({ file, text }, path, value)).to.equal(expected));

  for (const [file, text, line, value] of [
    [JSON_FILE, '{"a": 1\n"b": 2}', 2, { a: 1, b: 2 }],
    [JSON_FILE, '['.repeat(100_000), 1, undefined],
    [TOML_FILE, 'a = 1\nb = \n', 2, undefined],
  ]) {
    it(`give the fault of ${JSON.stringify(text.slice(0, 16))}, and what can be read`, () => {
      const opened = setup.open({ file, text });
      expect([opened.fault.line, opened.value]).to.eql([line, value]);
    });
  }

  it('pass over entries of the wrong type, and keep the places of the others', () => {
    const text =
      '{"permissions":{"deny":[1,\n"A"],"ask":"B"},"hooks":{"X":1,"Y":[null,{"hooks":[{"command":"c"}]}]}}';
    const file = setup.open({ file: JSON_FILE, text });
    expect(setup.rules(file, () => ({ example: '' }))).to.eql([
      { file: JSON_FILE, line: 2, text: 'A', decision: 'deny', example: '' },
    ]);
    const [hook] = setup.hooks(file);
    expect(hook.rewrite(text, 'd')).to.equal(text.replace('"c"', '"d"'));
    expect(hook.rewrite('{}', 'd')).to.equal('{}');
  });

  for (const encoding of ['utf8', 'utf16le']) {
    it(`keep ${encoding} and its mark when a file is edited`, () => {
      const edited = editText(Buffer.from('\ufeffa', encoding), 'file', (text) => `${text}b`);
      expect(edited).to.eql(Buffer.from('\ufeffab', encoding));
    });
  }
});
