import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen, realVendor, rejection } from '../../support/model.js';
import { needsSandbox } from '../../support/needs.js';

const { shell, write, read, mcp } = claudeCode.redirect;
const mcpServers = { notes: notesServer(), other: notesServer() };

/** Runs the calls in one turn. `ends` has each call's status, or who denied it. */
async function run(calls, options, settings = {}, script = callsThen(calls)) {
  const { world, server, turn } = await realVendor(claudeCode, script);
  world.write(join(world.home, '.claude/settings.json'), JSON.stringify(settings));
  world.write('.env', 'TOKEN=hidden-value');
  world.write('keep', 'plain');
  const result = await turn(options);
  expect(result.error).to.equal(undefined);
  return {
    ...result,
    ends: result.tools.map(({ status, deniedBy }) => deniedBy ?? status),
    present: (...names) => names.filter((name) => existsSync(world.path(name))),
    leaked: server.requests.some((request) => request.holds('hidden-value')),
  };
}

describe("Claude Code's rules", () => {
  it('says who denied each call, and warns of each', async () => {
    const block = [{ matcher: 'Write', hooks: [{ type: 'command', command: 'echo Frozen. >&2; exit 2' }] }];
    const deny = ['Bash(rm *)', 'Read(.env)', 'mcp__notes__add_note'];
    const { tools, ends, warnings } = await run(
      [
        shell('rm keep'),
        read('.env'),
        mcp('notes', 'add_note', {}),
        write('a', ''),
        shell('touch a'),
        mcp('notes', 'typo', {}),
      ],
      { mcpServers },
      { permissions: { deny, defaultMode: 'dontAsk' }, hooks: { PreToolUse: block } },
    );
    expect(ends).to.eql(['rule', 'rule', 'rule', 'hook', 'rule', 'failed']);
    expect(tools[2]).to.include({ name: 'notes/add_note', kind: 'mcp', status: 'denied' });
    expect(warnings).to.have.length(5);
    expect(warnings[3]).to.match(/^Denied Write .*a hook blocked it.*Frozen/);
    expect(warnings[4]).to.match(/^Denied Bash \(touch a\): the defaultMode/);
  });

  for (const sandbox of [undefined, 'workspace-write']) {
    it(`allows only what a scoped rule covers ${sandbox ? 'under' : 'without'} a sandbox`, async function () {
      if (sandbox) needsSandbox(this);
      const commands = ['touch a1', 'touch b', 'touch a2; rm keep', 'touch a3 $(rm keep)'];
      const { ends, present } = await run(
        [
          ...commands.map(shell),
          write('src/c', ''),
          write('d', ''),
          mcp('notes', 'ping', {}),
          mcp('notes', 'add_note', {}),
        ],
        {
          sandbox,
          mcpServers,
          policy: { 'shell:touch a*': 'allow', 'edit:src/**': 'allow', 'mcp:notes/ping': 'allow' },
        },
      );
      expect(ends).to.eql([
        'completed',
        'approval',
        'approval',
        'approval',
        'completed',
        'approval',
        'completed',
        'approval',
      ]);
      expect(present('a1', 'b', 'a2', 'a3', 'keep', 'src/c', 'd')).to.eql(['a1', 'keep', 'src/c']);
    });
  }

  it('has deny beat ask and ask beat allow, for calls that the CLI would run unasked too', async () => {
    const asked = [];
    const denied = ['shell:ls*', 'read:.env', 'edit:locked/**', 'mcp:other'].map((rule) => [rule, 'deny']);
    const questioned = ['shell:ls -l', 'shell:echo *', 'read:keep', 'mcp:notes/add_note'].map((rule) => [
      rule,
      'ask',
    ]);
    const { ends, leaked, present } = await run(
      [
        ...[shell('ls -l'), read('.env'), write('locked/a', ''), mcp('other', 'ping', {}), shell('cat .env')],
        ...[
          shell('echo hi'),
          read('keep'),
          mcp('notes', 'add_note', {}),
          mcp('notes', 'ping', {}),
          write('b', ''),
        ],
      ],
      {
        mcpServers,
        policy: Object.fromEntries([['all', 'allow'], ...denied, ...questioned]),
        onApproval: ({ name, command, paths }) =>
          asked.push(command ?? paths?.[0].split('/').at(-1) ?? name) > 1,
      },
    );
    expect({ ends, asked, leaked, present: present('locked/a', 'b') }).to.eql({
      ends: ['policy', 'policy', 'policy', 'policy', 'rule', 'approval', ...Array(4).fill('completed')],
      asked: ['echo hi', 'keep', 'notes/add_note'],
      leaked: false,
      present: ['b'],
    });
  });

  it('denies every tool under all, with one warning', async () => {
    const calls = [
      shell('ls'),
      read('keep'),
      mcp('notes', 'ping', {}),
      { name: 'Agent', input: { description: 'd', prompt: 'p' } },
    ];
    const { ends, warnings } = await run(calls, { mcpServers, policy: { all: 'deny' } });
    expect({ ends, warnings }).to.eql({
      ends: Array(4).fill('policy'),
      warnings: ["This turn's rules denied 4 calls (Bash, Read, notes/ping, Agent)."],
    });
  });

  it('holds a subagent to the rules', async () => {
    const delegate = callsThen([{ name: 'Agent', input: { description: 'Work', prompt: 'Sub-task.' } }]);
    const work = callsThen([shell('touch a'), shell('touch b')]);
    const script = (request) => (request.holds('Main-task.') ? delegate : work)(request);
    const policy = { 'shell:touch *': 'allow', 'shell:touch b': 'deny' };
    const { ends, present } = await run([], { prompt: 'Main-task.', policy }, {}, script);
    expect({ ends, present: present('a', 'b') }).to.eql({
      ends: ['completed', 'completed', 'policy'],
      present: ['a'],
    });
  });

  for (const options of [{ policy: { all: 'allow' } }, { sandbox: 'workspace-write' }]) {
    it(`keeps the operator's deny and ask rules under ${JSON.stringify(options)}`, async function () {
      if (options.sandbox) needsSandbox(this);
      const { ends, present, leaked, warnings } = await run(
        [shell('rm keep'), shell('cat .env'), shell('echo; touch a'), write('b', ''), write('c', '')],
        options,
        { permissions: { deny: ['Bash(rm *)', 'Read(.env)'], ask: ['Bash(touch *)', 'Edit(b)'] } },
      );
      expect({ ends, leaked, present: present('keep', 'a', 'b', 'c') }).to.eql({
        ends: ['rule', 'rule', 'approval', 'approval', 'completed'],
        leaked: false,
        present: ['keep', 'c'],
      });
      expect(warnings.join()).not.to.include('--allow');
    });
  }

  it("does not leave the operator's plan mode for a sandbox", async function () {
    needsSandbox(this);
    const settings = { permissions: { defaultMode: 'plan' } };
    const { present } = await run([write('a', '')], { sandbox: 'workspace-write' }, settings);
    expect(present('a')).to.eql([]);
  });

  it("does not let an allow lift the operator's own sandbox", async function () {
    needsSandbox(this);
    const unconfined = { name: 'Bash', input: { command: 'touch ../a', dangerouslyDisableSandbox: true } };
    const { ends, present } = await run(
      [unconfined],
      { policy: { shell: 'allow' } },
      { sandbox: { enabled: true } },
    );
    expect({ ends, present: present('../a') }).to.eql({ ends: ['approval'], present: [] });
  });

  it('keeps a denied file from a search and from any command under a sandbox', async function () {
    needsSandbox(this);
    const search = { name: 'Grep', input: { pattern: 'TOKEN|plain', output_mode: 'content' } };
    const { ends, leaked } = await run([search, shell('grep -r -e TOKEN -e plain . || true')], {
      sandbox: 'read-only',
      policy: { 'read:.env': 'deny', read: 'allow' },
    });
    expect({ ends, leaked }).to.eql({ ends: ['completed', 'completed'], leaked: false });
  });

  it('adds a scoped allow to dontAsk, and nothing else', async () => {
    const settings = { permissions: { defaultMode: 'dontAsk' } };
    const { present } = await run(
      ['touch a', 'touch b'].map(shell),
      { policy: { 'shell:touch a': 'allow' } },
      settings,
    );
    expect(present('a', 'b')).to.eql(['a']);
  });

  it('refuses a rule that it could not enforce', async () => {
    const { turn } = await realVendor(claudeCode);
    for (const rule of ['read:*.{pem,key}', 'mcp:notes/a.b'])
      expect((await rejection(turn({ policy: { [rule]: 'deny' } }))).message).to.include(
        `cannot enforce "${rule}"`,
      );
  });
});
