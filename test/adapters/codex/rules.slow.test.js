import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { codex } from '../../../src/public/adapters.ts';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen, realVendor, rejection } from '../../support/model.js';
import { needsSandbox } from '../../support/needs.js';
import { wrapReal } from '../../support/programs.js';

const { shell, write, mcp, subagent } = codex.redirect;

const patch = (body) => ({ name: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch\n` });
const script = (code) => ({ name: 'exec', input: code });
const fates = ({ tools, error }) => error ?? tools.map(({ status, deniedBy }) => deniedBy ?? status);
const filesIn = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'));

/** Approves what holds "yes", and keeps each question. */
function person() {
  const asked = [];
  const onApproval = ({ kind, detail }) => asked.push(kind) && detail.includes('yes');
  return { asked, onApproval };
}

function configure({ home }, { first = '', last = '', rules }) {
  const config = join(home, '.codex/config.toml');
  writeFileSync(config, `${first}\n${readFileSync(config)}\n${last}`);
  mkdirSync(join(home, '.codex/rules'), { recursive: true });
  if (rules) appendFileSync(join(home, '.codex/rules/a.rules'), rules);
}

describe("Codex's scoped rules", () => {
  beforeEach(needsSandbox);

  for (const sandbox of [undefined, 'workspace-write']) {
    it(`judges each command in a line, with ${sandbox ?? 'no sandbox'}`, async () => {
      const commands = {
        'touch ok': 'completed',
        'touch ok-first; touch chained': 'approval',
        'touch ok-outer $(touch nested)': 'approval',
        'X=1 touch ok-never > /dev/null': 'policy',
        ls: 'policy',
        'touch ok-ask-yes': 'completed',
        'touch ok-ask-no': 'approval',
        'touch ok-forbidden': 'rule',
        'touch ok-prompt': sandbox ? 'rule' : 'approval',
      };
      const { world, turn } = await realVendor(codex, callsThen(Object.keys(commands).map(shell)));
      const rule = (words, decision) =>
        `prefix_rule(pattern=${JSON.stringify(words)},decision="${decision}")\n`;
      configure(world, {
        rules:
          rule(['ls'], 'allow') +
          rule(['touch', 'ok-forbidden'], 'forbidden') +
          rule(['touch', 'ok-prompt'], 'prompt'),
      });
      const { asked, onApproval } = person();
      const policy = {
        'shell:touch ok*': 'allow',
        'shell:touch ok-ask*': 'ask',
        'shell:touch ok-never': 'deny',
        'shell:ls*': 'deny',
      };
      const result = await turn({ sandbox, policy, onApproval, strict: true });
      expect({ fates: fates(result), files: filesIn(world.cwd), asked: asked.length }).to.eql({
        fates: Object.values(commands),
        files: ['ok', 'ok-ask-yes'],
        asked: sandbox ? 2 : 3,
      });
    });

    it(`judges each path of an edit, with ${sandbox ?? 'no sandbox'}`, async () => {
      const calls = [
        write('src/a', 'a'),
        write('other', 'a'),
        write('src/locked/a', 'a'),
        write('src/ask-yes', 'a'),
        write('src/ask-no', 'a'),
        patch('*** Update File: src/a\n*** Move to: moved\n@@\n-a\n+b'),
        shell(`cd src && apply_patch <<'END'\n${write('locked/b', 'a').input}END`),
      ];
      const { world, turn } = await realVendor(codex, callsThen(calls));
      const { asked, onApproval } = person();
      const policy = { 'edit:src/**': 'allow', 'edit:src/locked': 'deny', 'edit:src/ask*': 'ask' };
      const result = await turn({ sandbox, policy, onApproval });
      expect({
        fates: fates(result),
        top: filesIn(world.cwd),
        src: existsSync(join(world.cwd, 'src')) && filesIn(join(world.cwd, 'src')),
        asked,
      }).to.eql({
        fates: ['completed', 'approval', 'policy', 'completed', 'approval', 'approval', 'policy'],
        top: ['src'],
        src: ['a', 'ask-yes'],
        asked: ['edit', 'edit'],
      });
    });

    it(`allows, asks about and denies MCP tools, with ${sandbox ?? 'no sandbox'}`, async () => {
      const calls = [
        mcp('notes', 'add_note', { text: 'allowed' }),
        mcp('notes', 'ping', {}),
        mcp('my_diary', 'add_note', { text: 'yes' }),
        mcp('my_diary', 'ping', {}),
      ];
      const { world, turn } = await realVendor(codex, callsThen(calls));
      configure(world, { first: 'approval_policy="never"' });
      const NOTES_FILE = join(world.folder, 'notes');
      const mcpServers = { notes: notesServer({ NOTES_FILE }), 'my-diary': notesServer({ NOTES_FILE }) };
      const { asked, onApproval } = person();
      const policy = { 'mcp:notes': 'allow', 'mcp:notes/ping': 'deny', 'mcp:my-diary': 'ask' };
      const result = await turn({ sandbox, mcpServers, policy, onApproval });
      expect({ fates: fates(result), notes: readFileSync(NOTES_FILE, 'utf8'), asked }).to.eql({
        fates: ['completed', 'policy', 'completed', 'approval'],
        notes: 'allowed\nyes\n',
        asked: ['mcp', 'mcp'],
      });
    });

    it(`keeps files unread, with ${sandbox ?? 'no sandbox'}`, async () => {
      const commands = ['cat open', 'cat "./.env"', 'cat < keys/a.pem', 'cat asked-yes', 'cat asked-no'];
      const calls = [...commands.map(shell), { name: 'view_image', input: { path: '.env' } }];
      if (sandbox) calls.push(shell('grep -r TEXT . --exclude=asked*; exit 0'));
      const { world, server, turn } = await realVendor(codex, callsThen(calls));
      const files = {
        open: 'OPEN',
        '.env': 'ENV',
        'keys/a.pem': 'KEY',
        'asked-yes': 'YES',
        'asked-no': 'NO',
      };
      for (const [name, word] of Object.entries(files)) world.write(name, `${word}-TEXT\n`);
      const policy = { 'read:.env': 'deny', 'read:**/*.pem': 'deny', 'read:asked*': 'ask' };
      const result = await turn({ sandbox, policy, onApproval: person().onApproval });
      const seen = [...new Set(JSON.stringify(server.requests).match(/[A-Z]+-TEXT/g))];
      expect({ fates: fates(result).slice(0, 6), seen }).to.eql({
        fates: ['completed', 'policy', 'policy', 'completed', 'approval', 'policy'],
        seen: ['OPEN-TEXT', 'YES-TEXT'],
      });
    });
  }

  it('finds a denied path however a command names it, and takes leave to read for no more', async () => {
    const commands = [
      "sh -c 'cat < sub/key'",
      'cd sub && cat key',
      'grep --file=sub/key open',
      'cat "$HOME/key"',
      'touch made; cat asked-yes',
    ];
    const inFolder = { name: 'exec_command', input: { cmd: 'cat key', workdir: 'sub' } };
    const { world, turn } = await realVendor(codex, callsThen([inFolder, ...commands.map(shell)]));
    world.write('sub/key', 'KEY');
    const policy = {
      'read:sub/key': 'deny',
      'read:~/key': 'deny',
      'read:asked*': 'ask',
      'shell:ls': 'allow',
    };
    const result = await turn({ policy, onApproval: ({ kind }) => kind === 'read' });
    expect({ fates: fates(result), files: filesIn(world.cwd) }).to.eql({
      fates: [...Array(5).fill('policy'), 'approval'],
      files: ['sub'],
    });
  });

  it("reads a patch's paths as Codex does", async () => {
    const calls = [
      patch('*** Add File: src/a\n+a\n\u0085*** Add File: hidden\n+a'),
      patch('*** Add File: src/b\u2028/../../climbed\n+a'),
      patch('*** Add File:  src/c\n+a'),
    ];
    const { world, turn } = await realVendor(codex, callsThen(calls));
    const result = await turn({ sandbox: 'workspace-write', policy: { 'edit:src/**': 'allow' } });
    expect({ fates: fates(result), files: filesIn(world.cwd) }).to.eql({
      fates: Array(3).fill('approval'),
      files: [],
    });
  });

  it("lets no allow answer the operator's prompt for an MCP tool", async () => {
    const calls = [mcp('notes', 'add_note', { text: 'a' }), mcp('notes', 'ping', {})];
    const { world, turn } = await realVendor(codex, callsThen(calls));
    const { command, args } = notesServer();
    const entry = `command=${JSON.stringify(command)}\nargs=${JSON.stringify(args)}\nrequired=true`;
    configure(world, { last: `[mcp_servers.notes]\n${entry}\ntools.ping.approval_mode="prompt"` });
    expect(fates(await turn({ policy: { mcp: 'allow' } }))).to.eql(['completed', 'approval']);
  });

  it('asks about all, once for each call and inside a script too, and stays in the sandbox', async () => {
    const calls = [
      script('await tools.exec_command({cmd:"touch yes"}); await tools.exec_command({cmd:"touch no"})'),
      shell('touch ../yes-outside'),
      mcp('notes', 'add_note', { text: 'yes' }),
    ];
    const { world, turn } = await realVendor(codex, callsThen(calls));
    const { asked, onApproval } = person();
    const options = { sandbox: 'workspace-write', mcpServers: { notes: notesServer() }, onApproval };
    const result = await turn({ ...options, policy: { all: 'ask' } });
    expect({ fates: fates(result), files: filesIn(world.cwd), asked }).to.eql({
      fates: ['completed', 'approval', 'failed', 'completed'],
      files: ['yes'],
      asked: ['shell', 'shell', 'shell', 'mcp'],
    });
    expect(existsSync(join(world.cwd, '../yes-outside'))).to.equal(false);
  });

  it('holds in a subagent of a resumed turn with full access', async () => {
    const { world, turn } = await realVendor(codex, (request) => {
      if (!request.holds('Delegate.') && request.holds('CHILD-TASK'))
        return callsThen([shell('touch never'), shell('touch free')])(request);
      const calls = request.holds('Delegate.') ? [shell('touch never'), subagent('CHILD-TASK')] : [];
      return callsThen(calls)(request);
    });
    configure(world, { first: 'approval_policy="never"\nsandbox_mode="danger-full-access"' });
    const { sessionId } = await turn();
    const result = await turn({
      prompt: 'Delegate.',
      resume: sessionId,
      policy: { 'shell:touch never': 'deny' },
    });
    const tools = result.tools.filter(({ kind }) => kind === 'shell');
    expect({ fates: fates({ tools }), files: filesIn(world.cwd) }).to.eql({
      fates: ['policy', 'policy', 'completed'],
      files: ['free'],
    });
  });

  it("runs no call once the hook's server has died", async () => {
    const { world, turn } = await realVendor(codex, callsThen([shell('touch never')]));
    wrapReal(world, 'codex', {
      input: (line) => line.replace('const message = JSON.stringify(params.arguments);', 'process.exit(1);'),
    });
    const result = await turn({ sandbox: 'workspace-write', policy: { 'shell:touch*': 'deny' } });
    expect({ fates: fates(result), files: filesIn(world.cwd) }).to.eql({ fates: ['hook'], files: [] });
  });

  it('sends no prompt when hooks are off, and refuses to hold back all reading', async () => {
    const { world, server, turn } = await realVendor(codex);
    configure(world, { first: 'features.hooks=false' });
    const { error } = await turn({ policy: { 'shell:rm*': 'deny' } });
    expect({ code: error.code, requests: server.requests }).to.eql({ code: 'setup', requests: [] });
    expect((await rejection(turn({ policy: { read: 'deny' } }))).message).to.include('with shell commands');
  });
});
