import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { parse } from 'yaml';
import { paint } from '../../../src/cli/output/lines.ts';
import { importConversation } from '../../../src/lab/import/import.ts';
import { relativeStep } from '../../../src/lab/import/project-path.ts';
import { scriptText } from '../../../src/lab/import/script-text.ts';
import { claudeCode, codex } from '../../../src/public/adapters.ts';
import { rejection } from '../../support/model.js';
import { claude, jsonLines, rollout } from '../../support/stored.js';
import { defer } from '../../support/world.js';

/** Imports the first of these files. A list is of records. */
function importFiles(files) {
  const folder = mkdtempSync(join(tmpdir(), 'harn-t-'));
  defer(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (content !== undefined)
      writeFileSync(join(folder, name), Array.isArray(content) ? jsonLines(content.flat()) : content);
  }
  return importConversation(join(folder, Object.keys(files)[0]), [claudeCode, codex], { HOME: folder });
}
const importing = (content) => importFiles({ 'c.jsonl': content });
const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`;
const bash = (command, more) => claude.call('Bash', { command }, more);

describe('a stored call', () => {
  const write = (content) => claude.call('Write', { file_path: '/home/me/app/a', content });
  const written = (content) => [{ write: { path: 'a', content } }];
  const raw = (body) => [{ tool: { name: 'apply_patch', input: patch(body) } }];
  const twoFiles = '*** Add File: a\n+x\n*** Add File: b\n+y';
  const offline = 'Wall time: 0 seconds\nProcess exited with code 6\ncurl: Could not resolve host';
  const cases = {
    'an MCP tool': [
      claude.call('mcp__db__get', { id: 1, token: 'abc123xyz' }),
      [{ mcp: { tool: 'db/get', input: { id: 1, token: '[redacted]' } } }],
      /secret/,
    ],
    'a page': [claude.call('WebFetch', { url: 'https://a.test' }), [{ fetch: 'https://a.test' }]],
    'a skill': [claude.call('Skill', { skill: 's' }), [{ skill: 's' }]],
    'several edits': [
      claude.call('MultiEdit', { file_path: 'a', edits: [{ old_string: 'x', new_string: 'y' }] }),
      [{ edit: { path: 'a', old: 'x', new: 'y' } }],
    ],
    'any other tool': [
      claude.call('Grep', { path: '/home/me/app/src' }),
      [{ tool: { name: 'Grep', input: { path: 'src' } } }],
    ],
    'a command that exits 1': [bash('false', { content: 'Exit code 1', is_error: true }), [{ run: 'false' }]],
    'a denied command': [
      bash('touch a', { content: 'Permission to use Bash has been denied', is_error: true }),
      [{ run: 'touch a', expect: 'blocked' }],
      /really happens/,
    ],
    'one that a person rejected': [
      bash('touch a', { content: "The user doesn't want to proceed", is_error: true }),
      [],
      /rejected/,
    ],
    'one with no result': [bash('touch a').slice(0, 1), [], /no result/],
    'one in the background': [
      claude.call('Bash', { command: 'a', run_in_background: true }),
      [],
      /background/,
    ],
    'a subagent in a worktree': [
      claude.call('Agent', { prompt: 'p', isolation: 'worktree' }),
      [],
      /copy of its own/,
    ],
    'a web search': [claude.call('WebSearch', { query: 'a' }), [], /service runs it/],
    'an input that no step takes': [claude.call('Skill', { skill: '' }), [], /No step takes/],
    'a file outside': [
      claude.call('Read', { file_path: '/home/me/apple' }),
      [{ read: '/home/me/apple' }],
      /outside/,
    ],
    "a file that holds the project's path": [write('/home/me/app/b'), written('b'), /now relative/],
    'a file with a secret': [write('password = "opensesame"'), written('password = "[redacted]"'), /secret/],
    'a file with code': [write('f(key=len, token=self.token)'), written('f(key=len, token=self.token)')],
    'a secret that was read before': [
      [...bash('cat .env', { content: 'A_TOKEN=plainword9' }), ...bash('use plainword9')],
      [{ run: 'cat .env' }, { run: 'use [redacted]' }],
      /secret/,
    ],
    'a subagent with no file': [
      claude.call('Agent', { prompt: 'p' }),
      [{ agent: { prompt: 'p', steps: [{ say: 'Done.' }] } }],
      /not found/,
    ],
    "an older Codex's command": [
      rollout.call('shell', { command: ['bash', '-lc', 'ls'], workdir: '/home/me/app' }),
      [{ run: 'ls' }],
    ],
    'a patch of two files': [
      rollout.call('apply_patch', patch(twoFiles)),
      [...written('x\n'), { write: { path: 'b', content: 'y\n' } }],
    ],
    'that patch, denied': [
      rollout.call('apply_patch', patch(twoFiles), 'patch rejected: no'),
      [{ ...raw(twoFiles)[0], expect: 'blocked' }],
      /really happens/,
    ],
    'a change that an anchor places': [
      rollout.call('apply_patch', patch('*** Update File: /home/me/app/a\n@@ f\n-x\n+y')),
      raw('*** Update File: a\n@@ f\n-x\n+y'),
    ],
    'a command with no network': [
      [
        rollout.message('developer', '<permissions instructions> Network access is restricted'),
        ...rollout.call('exec_command', { cmd: 'get' }, offline),
      ],
      [{ run: 'get', expect: 'blocked' }],
      /really happens/,
    ],
    'a wait for a command': [rollout.call('write_stdin', { chars: '' }), []],
    'typing into one': [rollout.call('write_stdin', { chars: 'y' }), [], /types into/],
  };
  for (const [what, [records, steps, remark]] of Object.entries(cases))
    it(`is replayed or named: ${what}`, async () => {
      const { replies, remarks } = await importing(
        records[0].payload
          ? [rollout.start(), rollout.ask('Go.'), records, rollout.message('assistant', 'End.')]
          : [claude.ask('Go.'), records, claude.say('End.')],
      );
      expect(JSON.parse(JSON.stringify(replies))).to.eql([
        { when: 'Go.', steps: [...steps, { say: 'End.' }] },
      ]);
      expect(remarks.map(({ reason }) => reason).join()).to.match(remark ?? /^$/);
      if (remark) expect(remarks[0].isLeftOut).to.equal(steps.length === 0);
    });
});

describe('a stored conversation', () => {
  it('has a reply for each prompt, which no earlier one hides', async () => {
    const prompts = [
      'Fix\nmore',
      'Now Fix it',
      '/home/me/app/a.js is broken',
      'Use --token abc123xyz now',
      '<command-name>/tidy</command-name>',
    ];
    const { replies } = await importing([
      claude.ask('<command-name>/clear</command-name>'),
      ...prompts.flatMap((text) => [
        claude.ask(text),
        claude.ask('Expanded.', { isMeta: true }),
        claude.say('Yes.'),
      ]),
    ]);
    expect(replies.map(({ when }) => when)).to.eql(['Fix', 'Fix', '/a.js is broken', 'Use --token', '/tidy']);
  });

  it('follows a cd that came in the same reply as the next call', async () => {
    const inSub = { cwd: '/home/me/app/sub' };
    const read = [{ type: 'tool_use', id: 'r', name: 'Read', input: { file_path: '/home/me/app/a' } }];
    const { replies } = await importing([
      ...[claude.ask('Go.'), bash('cd /home/me/app/sub')[0], { ...claude.ask(read), type: 'assistant' }],
      ...[bash('', inSub)[1], claude.ask([{ type: 'tool_result', tool_use_id: 'r' }], inSub)],
    ]);
    expect(replies[0].steps).to.eql([{ run: 'cd ./sub' }, { read: '../a' }]);
  });

  it('ends with its one answer', async () => {
    const stepsOf = async (...records) => (await importing([claude.ask('Go.'), ...records])).replies[0].steps;
    expect(
      await stepsOf(claude.say('Searching.'), claude.call('WebSearch', {}), claude.say('Found.')),
    ).to.eql([{ say: 'Found.' }]);
    expect(await stepsOf(claude.call('StructuredOutput', { a: 1 }), claude.say('Given.'))).to.eql([
      { json: { a: 1 } },
    ]);
  });

  it("finds a subagent of a later day, and leaves out its copy of the parent's history", async () => {
    const history = [rollout.ask('Go.', '1'), rollout.call('exec_command', { cmd: 'outer' })];
    const { replies } = await importFiles({
      '2026/01/31/rollout-1.jsonl': [
        rollout.start(),
        ...history,
        rollout.call('spawn_agent', { message: 'Help.' }, '{"agent_id":"5"}'),
      ],
      '2026/02/01/rollout-5.jsonl': [
        rollout.start({ parent_thread_id: '1', forked_from_id: '1' }),
        ...history,
        rollout.ask('Help.'),
        rollout.call('exec_command', { cmd: 'inner' }),
      ],
    });
    expect(replies[0].steps[1].agent.steps).to.eql([{ run: 'inner' }]);
  });

  it('ends where a subagent names itself as its own', async () => {
    const records = [claude.ask('Go.'), claude.call('Agent', { prompt: 'p' }, { content: 'agentId: a' })];
    const { remarks } = await importFiles({ 'c.jsonl': records, 'agent-a.jsonl': records });
    expect(remarks).to.have.length(1);
  });

  const text = jsonLines([
    { type: 'summary' },
    claude.ask('Größe\u2028日本?'),
    claude.say('x'.repeat(70_000)),
  ]);
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const [how, content] of Object.entries({
    'with a byte order mark': `\ufeff${text}`,
    'with CRLF and blank lines': text.replaceAll('\n', '\r\n\r\n'),
    'with CR': text.replaceAll('\n', '\r'),
    'with no last newline': text.trimEnd(),
    'as UTF-16': utf16,
    'as big-endian UTF-16': Buffer.from(utf16).swap16(),
  }))
    it(`may be saved ${how}`, async () => expect(await importing(content)).to.eql(await importing(text)));

  for (const [what, content, message] of [
    ['missing', undefined, /c\.jsonl does not exist/],
    ['empty', '', /holds no conversation of claude-code or codex/],
    ["another program's", [{ type: 'user' }], /holds no conversation/],
    ['indented', JSON.stringify([claude.ask('a')], null, 2), /c\.jsonl:1: this line is not a JSON object/],
    ['cut off', text.slice(0, -9), /c\.jsonl:3: this line is not a JSON object/],
    ['compressed', Buffer.from([0x28, 0xb5, 0x2f, 0xfd]), /is not UTF-8 text/],
    [
      'damaged within a record',
      [claude.ask('a'), claude.ask(5)],
      /:2: this is no record that claude-code stores/,
    ],
    ['without an answer', [claude.ask('a')], /nothing to replay/],
  ])
    it(`is refused when it is ${what}`, async () =>
      expect((await rejection(importing(content))).message).to.match(message));
});

describe("the project's path in a command", () => {
  for (const [run, expected, cwd = '/p/app'] of [
    ['/p/app/x.sh "/p/app/a b" -I/p/app', './x.sh "./a b" -I.'],
    ['cat /p/apple /p/app-2 /p/app.bak /q/p/app', 'cat /p/apple /p/app-2 /p/app.bak /q/p/app'],
    ['cd /p/app/a/b && cat /p/app/c; cd .. && ls /p/app', 'cd ./a/b && cat ../../c; cd .. && ls ..'],
    ['(cd a && make); cat /p/app/c', '(cd a && make); cat ./c'],
    ['cat /p/app/c', 'cat ../c', '/p/app/sub'],
  ])
    it(run, () => expect(relativeStep({ run }, { project: '/p/app', cwd }).run).to.equal(expected));

  it('may be from Windows, in a file step', () => {
    expect(relativeStep({ read: 'C:\\app\\src\\a' }, { project: 'C:\\app', cwd: 'C:\\app' })).to.eql({
      read: 'src/a',
    });
  });
});

describe('the printed script', () => {
  it('holds any text as it is', () => {
    const unit = fc.constantFrom(...'a #:-"\'\\|\n\n\r\t  \u001b\u007f\u0085\u00a0\u2028\u202e\ufeff😀');
    fc.assert(
      fc.property(
        fc.string({ unit, minLength: 1, maxLength: 60, size: 'max' }),
        fc.string({ unit }),
        (when, content) => {
          const replies = [{ when, steps: [{ write: { path: when, content } }, { say: content }] }];
          const printed = paint([...scriptText({ adapter: 'a', replies, remarks: [] })], {});
          expect(parse(printed)).to.eql({ replies });
        },
      ),
      { seed: 3, numRuns: 1000 },
    );
  });
});
