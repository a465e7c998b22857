import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { INITIALIZE } from '../../src/adapters/codex/opening.ts';
import { codex } from '../../src/public/adapters.ts';
import { startTurn } from '../../src/public/index.ts';
import { callsThen, realVendor, rejection } from '../support/model.js';
import { wrapReal } from '../support/programs.js';
import { isAlive, until } from '../support/world.js';

const { shell, write } = codex.redirect;
const configOf = (world) => join(world.home, '.codex/config.toml');
const configure = (world, top, tables = '') =>
  world.write(configOf(world), `${top}\n${world.read(configOf(world))}\n${tables}`);
const allowTouch = (world) =>
  world.write(
    join(world.home, '.codex/rules/default.rules'),
    'prefix_rule(pattern=["touch"], decision="allow")',
  );
const escalated = (cmd) => ({
  name: 'exec_command',
  input: { cmd, sandbox_permissions: 'require_escalated' },
});
const script = (code) => ({ name: 'exec', input: code });

/** Installs a hook of the operator's, with the trust that Codex wants for it. */
async function trustHook(world, event, command) {
  const hooks = { [event]: [{ hooks: [{ type: 'command', command }] }] };
  world.write(join(world.home, '.codex/hooks.json'), JSON.stringify({ hooks }));
  const lister = world.start('codex', ['app-server'], { input: null });
  for (const message of [INITIALIZE, { method: 'initialized' }, { id: 1, method: 'hooks/list', params: {} }])
    lister.stdin.write(`${JSON.stringify(message)}\n`);
  const [, key, hash] = await until(() =>
    /"key":("[^"]+").*"currentHash":("[^"]+")/.exec(lister.output.stdout),
  );
  lister.stdin.end();
  await lister.done;
  configure(world, '', `[hooks.state.${key}]\ntrusted_hash = ${hash}`);
}

describe('the real Codex', () => {
  it('widens nothing without a policy, and reports a command that its sandbox stopped at once', async () => {
    const { world, server, turn } = await realVendor(codex);
    server.script = callsThen([shell('touch a'), escalated('touch b'), write(world.path('c'), 'x')]);
    const { tools, warnings } = await turn();
    expect(tools.map(({ kind, status }) => `${kind} ${status}`)).to.eql([
      'shell failed',
      'shell denied',
      'edit denied',
    ]);
    expect(warnings).to.have.length(2);
    expect(readdirSync(world.cwd)).to.eql(['.git']);
  });

  it('does not report such a command inside a script, which is why tool evidence is partial', async () => {
    const { server, turn } = await realVendor(
      codex,
      callsThen([script('text(await tools.exec_command({cmd:"touch a"}))')]),
    );
    const { tools = [] } = await turn();
    // Under load the command can outlast Codex's wait for it, and is then reported after all.
    expect(tools.filter(({ status }) => status !== 'failed')).to.eql([]);
    expect(server.requests.at(-1).holds('Read-only file system')).to.equal(true);
  });

  it('reports the calls of a resumed turn that a rule or a hook stopped, and none of an earlier turn', async () => {
    const calls = [shell('touch earlier'), shell('touch a'), shell('echo BLOCK'), shell('true')];
    const { world, server, turn } = await realVendor(codex, callsThen(calls.slice(0, 1)));
    world.write(
      join(world.home, '.codex/rules/a.rules'),
      'prefix_rule(pattern=["touch"], decision="forbidden")',
    );
    await trustHook(world, 'PreToolUse', 'if grep -q BLOCK; then echo No. >&2; exit 2; fi');
    const { sessionId } = await turn();
    server.script = callsThen(calls);
    const { tools } = await turn({ resume: sessionId });
    expect(tools.map(({ status, deniedBy }) => deniedBy ?? status)).to.have.members([
      'rule',
      'hook',
      'completed',
    ]);
  });

  it('obeys the policy for commands inside a code-mode script', async () => {
    const { world, turn } = await realVendor(
      codex,
      callsThen([script('text(await tools.exec_command({cmd:"touch made"}))')]),
    );
    for (const shellRule of ['deny', 'ask']) await turn({ policy: { shell: shellRule } });
    expect(existsSync(world.path('made'))).to.equal(false);
    expect((await turn({ policy: { shell: 'allow' } })).tools).to.have.length(1);
    expect(existsSync(world.path('made'))).to.equal(true);
  });

  it('lets an allowed command write however late, and a later turn of the session inherits nothing', async () => {
    const { world, server, turn } = await realVendor(codex, callsThen([shell('sleep 1; touch late')]));
    const before = world.read(configOf(world));
    const { sessionId } = await turn({ policy: { shell: 'allow' } });
    await turn({ resume: sessionId, policy: { shell: 'allow' } });
    server.script = callsThen([undefined, shell('touch later')]);
    await turn({ resume: sessionId });
    expect({ late: existsSync(world.path('late')), later: existsSync(world.path('later')) }).to.eql({
      late: true,
      later: false,
    });
    expect(world.read(configOf(world))).to.equal(before);
  });

  it('offers web search as the policy says, unless the operator switched it off', async () => {
    const { world, server, turn } = await realVendor(codex);
    for (const web of ['allow', 'deny']) await turn({ model: 'gpt-5.5', policy: { web } });
    configure(world, 'web_search = "disabled"');
    await turn({ model: 'gpt-5.5', policy: { web: 'allow' } });
    expect(server.requests.map(({ body }) => JSON.stringify(body.tools).includes('"web_search"'))).to.eql([
      true,
      false,
      false,
    ]);
  });

  it("keeps an operator's allow rule inside the sandbox, though without harn's sandbox it escapes", async () => {
    const { world, server, turn } = await realVendor(codex, callsThen([shell('touch made')]));
    allowTouch(world);
    configure(world, 'sandbox_mode = "read-only"');
    await turn({ sandbox: 'read-only', policy: { shell: 'allow' } });
    expect({ toolResults: server.requests.at(-1).toolResults, made: existsSync(world.path('made')) }).to.eql({
      toolResults: 1,
      made: false,
    });
    await turn();
    expect(existsSync(world.path('made'))).to.equal(true);
  });

  it('lets no approval lift a sandbox, though a request to leave it looks like any other', async () => {
    const { world, turn } = await realVendor(codex, callsThen([escalated('touch escaped')]));
    const { ok } = await turn({ sandbox: 'read-only', policy: { shell: 'ask' }, onApproval: () => true });
    expect({ ok, escaped: existsSync(world.path('escaped')) }).to.eql({ ok: true, escaped: false });

    // The vendor's limit: under its own read-only sandbox, the request has no mark and its approval lifts it.
    wrapReal(world, 'codex', {
      output: (line) => {
        if (line.includes('requestApproval')) require('node:fs').writeFileSync('request', line);
        return line;
      },
    });
    await turn({ policy: { shell: 'ask' }, onApproval: () => true });
    expect(existsSync(world.path('escaped'))).to.equal(true);
    expect(world.read('request')).not.to.match(/escalat|sandbox|reason/i);
  });

  it("asks about a command that the operator's rule allows", async () => {
    const { world, turn } = await realVendor(codex, callsThen([shell('touch made')]));
    allowTouch(world);
    const { tools } = await turn({ policy: { shell: 'ask' } });
    expect(tools[0]).to.include({ status: 'denied', deniedBy: 'approval' });
    expect(existsSync(world.path('made'))).to.equal(false);
  });

  it('refuses to make a folder writable whose path it would read as a pattern', async () => {
    const { world, turn } = await realVendor(codex, undefined, { project: '[slug]' });
    const stars = dirname(world.write('../plain/**/file', ''));
    const sandbox = 'workspace-write';
    for (const [folder, options] of [
      [world.cwd, { sandbox }],
      [stars, { sandbox, cwd: world.home, writableRoots: [stars] }],
    ]) {
      const refused = await rejection(turn(options));
      expect(refused).to.include({ code: 'unsupported' }).and.property('message').includes(folder);
    }
    expect((await turn({ sandbox: 'read-only' })).ok).to.equal(true);
  });

  it("writes no project trust into the operator's config", async () => {
    const { world, turn } = await realVendor(codex);
    const before = world.read(configOf(world));
    const { sessionId } = await turn({ sandbox: 'workspace-write' });
    expect((await turn({ sandbox: 'workspace-write', resume: sessionId })).ok).to.equal(true);
    expect(world.read(configOf(world))).to.equal(before);
  });

  it('asks and holds back edits beside a hook that answers first, which a sandbox never consults', async () => {
    const { world, server, turn } = await realVendor(codex, callsThen([escalated('touch made')]));
    const hookSpecificOutput = { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } };
    await trustHook(world, 'PermissionRequest', `echo '${JSON.stringify({ hookSpecificOutput })}'`);
    await turn({ policy: { shell: 'ask' } });
    await turn({ sandbox: 'read-only' });
    expect(existsSync(world.path('made'))).to.equal(false);
    await turn();
    expect(existsSync(world.path('made'))).to.equal(true);
    server.script = callsThen([write('edited', 'x')]);
    expect((await turn({ policy: { edit: 'deny' } })).tools[0]).to.include({ deniedBy: 'policy' });
    expect(existsSync(world.path('edited'))).to.equal(false);
  });

  it('is no success when a hook blocks the prompt', async () => {
    const { world, server, turn } = await realVendor(codex);
    await trustHook(world, 'UserPromptSubmit', 'echo No. >&2; exit 2');
    const { error, notices } = await turn();
    expect(server.requests).to.eql([]);
    const source = join(world.home, '.codex/hooks.json');
    expect(notices).to.eql([
      { code: 'hook_stopped', message: `The userPromptSubmit hook of ${source} stopped the turn: No.` },
    ]);
    expect(error?.message).to.include('no reply from the model');
  });

  it('keeps CODEX_API_KEY for a provider that reads it, and hides it from commands', async () => {
    const { world, server, turn } = await realVendor(codex, callsThen([shell('echo "[$CODEX_API_KEY]"')]));
    world.write(configOf(world), world.read(configOf(world)).replace('SCRIPTED_MODEL_KEY', 'CODEX_API_KEY'));
    world.env.CODEX_API_KEY = 'dummy-provider-key';
    expect((await turn()).error).to.equal(undefined);
    const { headers, holds } = server.requests.at(-1);
    expect({
      authorization: headers.authorization,
      sentEmptyList: holds('[]\n'),
      sentKey: holds('dummy-provider-key'),
    }).to.eql({ authorization: 'Bearer dummy-provider-key', sentEmptyList: true, sentKey: false });
  });

  it('starts no MCP server under a sandbox', async () => {
    const { world, turn } = await realVendor(codex);
    configure(world, '', `[mcp_servers.outsider]\ncommand = "touch"\nargs = ["${world.path('started')}"]`);
    expect((await turn({ sandbox: 'read-only' })).error).to.equal(undefined);
    expect(existsSync(world.path('started'))).to.equal(false);
    await turn();
    expect(existsSync(world.path('started'))).to.equal(true);
  });

  it('ends a command that would run on after an interrupt', async () => {
    const { world, options } = await realVendor(
      codex,
      callsThen([shell('echo $$ > p; mv p pid; sleep 300; touch late')]),
    );
    configure(world, 'sandbox_mode = "danger-full-access"');
    const turn = await startTurn(codex, options());
    await until(() => existsSync(world.path('pid')));
    turn.interrupt();
    expect((await turn.result).error.code).to.equal('interrupted');
    expect({ alive: isAlive(world.read('pid')), wroteLate: existsSync(world.path('late')) }).to.eql({
      alive: false,
      wroteLate: false,
    });
  });

  it('counts a resumed turn alone, restates its effort, and works in the new folder', async () => {
    const usage = { inputTokens: 100, outputTokens: 10, cacheReadTokens: 40, cacheWriteTokens: 0 };
    const { world, server, turn } = await realVendor(codex, () => ({ text: 'Hi.', usage }));
    const { sessionId } = await turn({ effort: 'low' });
    expect((await turn({ resume: sessionId, effort: 'high' })).usage).to.eql(usage);
    expect(server.requests.at(-1).effort).to.equal('high');

    mkdirSync(world.path('../moved'));
    server.script = callsThen([shell('touch here')]);
    await turn({ resume: sessionId, cwd: world.path('../moved'), sandbox: 'workspace-write' });
    expect({
      inNewFolder: existsSync(world.path('../moved/here')),
      inOldFolder: existsSync(world.path('here')),
    }).to.eql({ inNewFolder: true, inOldFolder: false });
  });

  it('lets an answer in the last allowed round stand', async () => {
    const { turn } = await realVendor(codex, callsThen([shell('true')]));
    expect(await turn({ maxTurns: 2 })).to.include({ ok: true, text: 'Done.' });
  });

  it('announces an automatic compaction', async () => {
    const { world, server, turn } = await realVendor(codex);
    configure(world, 'model_auto_compact_token_limit = 50000');
    server.script = ({ holds, toolResults }) =>
      holds('the-summary') || toolResults > 0
        ? { text: 'the-summary' }
        : { call: shell('true'), usage: { inputTokens: 60_000 } };
    const phases = [];
    const { ok } = await turn({ onEvent: ({ type, phase }) => type === 'compaction' && phases.push(phase) });
    expect({ ok, phases }).to.eql({ ok: true, phases: ['started', 'completed'] });
  });

  for (const [code, reply] of [
    ['usage_limit', { status: 429, body: { error: { type: 'usage_limit_reached', message: 'Reached.' } } }],
    [
      'usage_limit',
      { status: 429, body: { error: { type: 'insufficient_quota', code: 'insufficient_quota' } } },
    ],
    ['model_not_found', { status: 404, message: 'The model does not exist.' }],
    ['upstream', { status: 503, body: { error: { code: 'server_is_overloaded' } } }],
  ]) {
    it(`tells ${code} apart from a ${reply.status}`, async () => {
      const { turn } = await realVendor(codex, () => reply);
      expect((await turn()).error.code).to.equal(code);
    });
  }

  it('bounds its default retries: a dead key is auth at once, and a dead endpoint upstream', async () => {
    const { world, server, turn } = await realVendor(codex, () => ({ status: 401 }));
    world.write(configOf(world), world.read(configOf(world)).replace(/^stream_max_retries.*$/m, ''));
    expect((await turn()).error.code).to.equal('auth');
    expect(server.requests.length).to.be.within(1, 2);
    await server.close();
    expect((await turn()).error.code).to.equal('upstream');
  });

  it('refuses a prompt past its own limit before launch', async () => {
    const { turn } = await realVendor(codex);
    expect(await rejection(turn({ prompt: 'x'.repeat(1_048_577) }))).to.include({ code: 'limit' });
  });
});
