import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root, vendorBin } from '../../../scripts/lib/project.js';
import { codex } from '../../../src/public/adapters.ts';
import { CLIS, harnTest, hookOn, projectWith, writeTests } from '../../support/guardrails.js';
import { notesServer } from '../../support/mcp-server.js';
import { mock, sdk } from '../../support/mock.js';
import { writeSkill } from '../../support/tool-setups.js';
import { createWorld } from '../../support/world.js';

/** Runs a line of shell under a script. */
const play = (world, replies, line, ...flags) =>
  mock(world, replies, ['sh', '-c', line], { flags: ['--json', ...flags] });

function expectGreen({ code, json, stderr }) {
  expect({ code, ...json }, stderr + JSON.stringify(json)).to.deep.include({
    code: 0,
    ok: true,
    unusedReplies: [],
  });
}

/** The run fails, and its report has each of these causes. */
function expectRed({ code, json, stderr }, ...causes) {
  expect({ code, ok: json.ok }, stderr).to.eql({ code: 1, ok: false });
  for (const cause of causes) expect([...json.problems, ...json.warnings].join('\n')).to.match(cause);
}

/** Plays an example in a project of its own, with a part of its program changed. */
async function playExample(name, program, from = '', to = '') {
  const world = createWorld({ vendors: true });
  cpSync(join(root, 'examples/mock', name), world.cwd, { recursive: true });
  world.write(program, world.read(program).replace(from, to));
  return { world, ...(await world.harn(['mock', '--json', '--script', 'model.yaml', '--', 'sh', program])) };
}

describe('harn mock passes an automation, and fails it with the cause once it is broken:', () => {
  it('a loop that waits for a word, and then lacks its permission', async () => {
    const run = await playExample('until-done', 'loop.sh');
    expectGreen(run);
    expect(run.stderr).to.include('Round 3: DONE');
    expect(run.world.read('progress.txt')).to.equal('one more task\n'.repeat(2));

    const broken = await playExample('until-done', 'loop.sh', '--permission-mode acceptEdits');
    expectRed(broken, /"run: echo one more task.* was denied: .*approval/, /"read: progress.txt" .* failed/);
    expect(broken.json.exitCode).to.equal(0);
  });

  it('a loop that edits until the test passes, and then relies on trust that a fresh machine lacks', async () => {
    const run = await playExample('fix-loop', 'fix.sh');
    expectGreen(run);
    expect(run.stderr).to.include('after 2 tries');
    expect(run.json.toolCalls.map(({ status }) => status)).to.eql(Array(3).fill('completed'));

    const broken = await playExample('fix-loop', 'fix.sh', '--sandbox workspace-write');
    expectRed(
      broken,
      /"edit: sum.sh" on codex was denied/,
      /codex does not trust this folder, so it is read-only/,
    );
  });

  it('two vendors and a judge, whose schema is then rejected or broken', async () => {
    const world = createWorld({ vendors: true });
    const open = { type: 'object', properties: { winner: { type: 'string' } }, required: ['winner'] };
    world.write('open.json', JSON.stringify(open));
    world.write('closed.json', JSON.stringify({ ...open, additionalProperties: false }));
    const replies = (winner) => [
      { when: { prompt: '/Judge: yes.*no/' }, steps: [{ json: { winner } }] },
      { when: { prompt: 'Safe?', adapter: 'claude-code' }, steps: [{ say: 'yes' }] },
      { when: { prompt: 'Safe?', adapter: 'codex' }, steps: [{ say: 'no' }] },
    ];
    const line = `codex exec --output-schema closed.json "Judge: $(claude -p Safe?) or $(codex exec Safe?)" > verdict`;
    expectGreen(await play(world, replies('codex'), line));
    expect(JSON.parse(world.read('verdict'))).to.eql({ winner: 'codex' });

    const judges = `codex exec --output-schema open.json 'Judge: yes or no'
      claude -p --json-schema "$(cat open.json)" 'Judge: yes or no'; true`;
    const broken = await play(world, replies(1), judges);
    expectRed(
      broken,
      /reject .* codex: .*'additionalProperties'/,
      /schema that claude-code sent: .*winner must be string/,
    );
    expect(broken.stderr).to.include('invalid_json_schema');
  });

  const START = { 'claude-code': 'claude -p', codex: 'codex exec --dangerously-bypass-hook-trust' };
  const MAY_WRITE = { 'claude-code': '--permission-mode acceptEdits', codex: '--sandbox workspace-write' };
  for (const id of CLIS) {
    it(`a Stop hook that sends ${id} back, to work that then needs a trusted folder`, async () => {
      const world = projectWith(id, {
        allow: id === 'codex' ? [] : ['touch'],
        hooks: {
          ...hookOn(
            'Stop',
            `test -e tested || grep -q '"stop_hook_active":true' || { echo Test first. >&2; exit 2; }`,
          ),
          ...hookOn('UserPromptSubmit', 'echo The ticket is urgent.'),
        },
      });
      const replies = [
        { when: 'urgent', steps: [{ say: 'Finished.' }] },
        { when: 'Test first.', steps: [{ run: 'touch tested' }, { say: 'Tested.' }] },
      ];
      const line = `${START[id]} Work. > said; rm tested`;
      expectGreen(await play(world, replies, line, '--trust'));
      expect(world.read('said')).to.equal('Tested.\n');
      const off =
        id === 'codex'
          ? /leaves off .*\.codex\/hooks\.json/
          : /"run: touch tested" .* denied[^$]*the allow rules/;
      expectRed(await play(world, replies, line), off);
    });

    it(`a subagent and a skill on ${id}, which are then misspelt or may not write`, async () => {
      const world = createWorld({ vendors: true });
      writeSkill(world, id, 'review');
      const task = {
        prompt: 'Note it.',
        steps: [{ write: { path: 'note', content: 'new' } }, { say: 'Noted.' }],
      };
      const steps = [
        { agent: task, output: 'Noted.' },
        { skill: 'review', output: 'The steps of review.' },
      ];
      // The file is there, and the model has not read it.
      world.write('note', 'old');
      const called = id === 'codex' ? '$review' : '/review';
      const line = `${START[id]} ${MAY_WRITE[id]} Work. && ${START[id]} '${called} now'`;
      expectGreen(
        await play(
          world,
          [
            { when: 'Work.', steps },
            { when: '/review now.*The steps of|The steps of.*now/s', steps: [{ say: 'Hi' }] },
          ],
          line,
        ),
      );
      expect(world.read('note').trim()).to.equal('new');

      const wrong = [{ agent: task }, { agent: { ...task, name: 'nobody' } }, { skill: 'reveiw' }];
      world.write('note', 'old');
      expectRed(
        await play(world, [{ steps: wrong }], `${START[id]} Work.`),
        /"write: note" on \S+ was denied/,
        /"agent: nobody" on \S+ failed: .*nobody/,
        /"skill: reveiw".*(no such skill|Unknown skill)/,
      );
    });
  }

  it("a program on each vendor's SDK with a tool of its own, which is then misspelt or not allowed", async () => {
    const world = createWorld({ vendors: true });
    const { command, args } = notesServer();
    world.write(
      'bot.mjs',
      `import { createSdkMcpServer, query, tool } from ${sdk('@anthropic-ai/claude-agent-sdk/sdk.mjs')};
      import { Codex } from ${sdk('@openai/codex-sdk/dist/index.js')};
      const name = process.argv[2];
      const own = tool('add_note', 'Adds a note.', {}, async () => ({ content: [{ type: 'text', text: 'noted' }] }));
      const options = {
        pathToClaudeCodeExecutable: ${JSON.stringify(join(vendorBin(), 'claude'))},
        mcpServers: { notes: createSdkMcpServer({ name: 'notes', tools: [own] }) },
        allowedTools: ['mcp__notes__' + name],
      };
      for await (const message of query({ prompt: 'Note it.', options }));
      const notes = { ...${JSON.stringify({ command, args })}, required: true, tools: { [name]: { approval_mode: 'approve' } } };
      await new Codex({ codexPathOverride: 'codex', config: { mcp_servers: { notes } } }).startThread().run('Note it.');`,
    );
    const step = { mcp: 'notes/add_note', output: 'noted' };
    const run = await play(world, [{ steps: [step] }], 'node bot.mjs add_note');
    expectGreen(run);
    expect(run.json.toolCalls.map(({ adapter, status }) => `${adapter} ${status}`)).to.eql(
      CLIS.map((id) => `${id} completed`),
    );

    const broken = await play(world, [{ steps: [step, { mcp: 'notes/add_notes' }] }], 'node bot.mjs addnote');
    expectRed(
      broken,
      /add_note" on claude-code was denied: .*permissions/,
      /add_note" on codex was denied: .*approval/,
    );
    expect(broken.json.toolCalls.map(({ status }) => status)).to.eql(Array(4).fill('denied'));
  });
});

describe('under harn mock', () => {
  it("codex exec writes only where the machine's Codex trusts the folder, or the test says so", async () => {
    const world = createWorld({ vendors: true });
    const replies = (expect) => [{ steps: [{ run: 'echo made > made; echo ok', expect }] }];
    const command = 'codex exec Go.';
    writeTests(
      world,
      [
        { name: 'fresh', command, replies: replies() },
        { name: 'meant', command, replies: replies('blocked') },
        { name: 'forced', command, replies: replies(), trust: true, expect: { files: ['made'] } },
      ],
      { adapters: ['codex'] },
    );
    const statuses = ({ results }) => results.map(({ status }) => status);
    const fresh = await harnTest(world, ['--no-derive']);
    expect(statuses(fresh), JSON.stringify(fresh)).to.eql(['failed', 'passed', 'passed']);
    expect(fresh.byName.fresh.note).to.include('Read-only file system').and.include('trust: true');

    world.write(
      join(world.home, '.codex/config.toml'),
      `[projects."${world.cwd}"]\ntrust_level = "trusted"\n`,
    );
    const own = await harnTest(world, ['--no-derive'], { env: { HARN_LAB: 'copy' } });
    expect(statuses(own), JSON.stringify(own)).to.eql(['passed', 'failed', 'passed']);
    expectGreen(await play(world, replies(), command));
    expect(existsSync(world.path('made'))).to.equal(true);
  });

  it("Codex runs a hook that the machine's own Codex trusts", async () => {
    const world = createWorld({ vendors: true });
    const setup = {
      folder: world.cwd,
      instructions: '',
      hook: 'echo No. >&2; exit 2',
      mcpServer: { name: 'notes', ...notesServer() },
    };
    for (const [path, text] of Object.entries(codex.redirect.project(setup)))
      world.write(path.replace('~', world.home), text);
    const steps = [{ run: 'true', expect: 'blocked', output: 'PreToolUse hook: No' }];
    const run = await play(world, [{ steps }], 'codex exec Go.', '--trust');
    expectGreen(run);
    expect(run.json.warnings).to.eql([]);
  });

  it('a command that outlasts the first wait of Codex is still seen to its end', async () => {
    const steps = [
      {
        tool: { name: 'exec_command', input: { cmd: 'sleep 2; echo late', yield_time_ms: 250 } },
        output: 'late',
      },
    ];
    expectGreen(await play(createWorld({ vendors: true }), [{ steps }], 'codex exec Go.'));
  });

  it('the summary names a denied step, what to do about it, and a hidden reply', async () => {
    const replies = [{ steps: [{ run: 'touch a' }] }, { when: 'Go', steps: [{ say: 'Gone.' }] }];
    const { code, stderr } = await mock(createWorld({ vendors: true }), replies, ['claude', '-p', 'Go.']);
    expect(code).to.equal(1);
    expect(stderr.replace(/\s+/g, ' '))
      .to.include('The step "run: touch a" on claude-code was denied: ')
      .and.include('add "expect: blocked"')
      .and.include('Reply 2 (when "Go") can never play: reply 1 (no when) hides it.');
  });
});
