import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { codex } from '../../../src/adapters/codex/adapter.ts';
import { listenOnLoopback } from '../../../src/lab/model/loopback.ts';
import { openSession, startTurn } from '../../../src/public/index.ts';
import { serveNotes } from '../../support/mcp-http-server.js';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen, realVendor, rejection } from '../../support/model.js';
import { defer } from '../../support/world.js';

const { shell, mcp } = codex.redirect;

function put(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function configure(world, before, after = '') {
  const path = join(world.home, '.codex/config.toml');
  writeFileSync(path, `${before}\n${readFileSync(path, 'utf8')}\n${after}\n`);
}

const held = (request, ...texts) => texts.filter((text) => request.holds(text));
const skill = (word) => `---\nname: tidy\ndescription: ${word}-SUMMARY\n---\n${word}-BODY\n`;
const filesHolding = (folder, text) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);

describe('the options of a turn on the real Codex', () => {
  it("adds instructions to the user's and replaces the system prompt, also after a resume", async () => {
    const { world, server, turn } = await realVendor(codex);
    configure(world, 'developer_instructions = "USERS"');
    const { sessionId } = await turn({ instructions: 'FIRST' });
    const long = `${'Be brief. '.repeat(2000)}SECOND${' Be kind.'.repeat(2000)}`;
    await turn({ resume: sessionId, instructions: long, systemPrompt: 'LATER' });
    await turn({ systemPrompt: 'REPLACED' });
    const words = ['You are Codex', 'USERS', 'FIRST', long, 'LATER', 'REPLACED'];
    const [added, resumed, replaced] = server.requests.map(({ system }) =>
      words.filter((word) => system.includes(word)),
    );
    assert.deepEqual(added, ['You are Codex', 'USERS', 'FIRST']);
    assert.deepEqual(resumed.slice(-4), ['USERS', 'FIRST', long, 'LATER']);
    assert.deepEqual(replaced, ['USERS', 'REPLACED']);
  });

  it('calls stdio and HTTP servers under a sandbox, and shows their secrets nowhere', async () => {
    const remote = await serveNotes();
    defer(remote.close);
    const calls = [mcp('local', 'ping', {}), mcp('remote', 'ping', {})];
    const { world, server, options, turn } = await realVendor(codex, callsThen(calls));
    const mcpServers = {
      local: notesServer({ NOTES_TOKEN: 'stdio-secret-1' }),
      remote: { url: remote.url, headers: { authorization: 'Bearer http-secret-2' } },
    };
    const seen = [];
    const spy = { ...codex, plan: (...given) => seen[seen.push(codex.plan(...given)) - 1] };
    const running = await startTurn(spy, options({ mcpServers, sandbox: 'read-only' }));
    for await (const event of running.events) seen.push(event);
    const [local, http] = server.requests.at(-1).results;
    assert.match(local.text, /pong stdio-secret-1/);
    assert.match(http.text, /pong/);
    assert.equal(remote.headers.at(0).authorization, 'Bearer http-secret-2');
    assert.doesNotMatch(JSON.stringify(seen), /-secret-/);
    assert.deepEqual(filesHolding(world.home, 'http-secret-2'), []);
    assert.ok(server.requests[0].holds('Adds a note.'), 'The first request offers the tools.');

    configure(world, '', '[mcp_servers.local]\ncommand = "another"');
    assert.match((await turn({ mcpServers })).error.message, /another MCP server named local/);
  });

  it('leaves out the whole setup when hermetic, and shares the login and the sessions', async () => {
    const script = callsThen([shell('echo ran')]);
    const { world, server, turn } = await realVendor(codex, script, { trusted: true });
    const home = join(world.home, '.codex');
    const started = join(world.folder, 'started');
    configure(
      world,
      'developer_instructions = "USER-SETTING"',
      `[mcp_servers.mine]\ncommand = "touch"\nargs = ["${started}"]`,
    );
    const config = join(home, 'config.toml');
    put(config, readFileSync(config, 'utf8').replace(/env_key.*/, 'requires_openai_auth = true'));
    put(join(home, 'auth.json'), '{"OPENAI_API_KEY":"dummy-stored"}');
    put(join(home, 'AGENTS.md'), 'USER-FILE');
    put(
      join(home, 'rules/no.rules'),
      'prefix_rule(pattern=["echo"], decision="forbidden", justification="USER-RULE")',
    );
    put(join(world.cwd, 'AGENTS.md'), 'PROJECT-FILE');
    put(join(world.cwd, '.codex/config.toml'), 'model = "project-model"');
    put(join(world.cwd, '.agents/skills/tidy/SKILL.md'), skill('SKILL'));
    const words = ['USER-SETTING', 'USER-FILE', 'USER-RULE', 'PROJECT-FILE', 'project-model', 'SKILL-BODY'];
    const loaded = () => ({
      words: held(server.requests.at(-1), ...words),
      server: readdirSync(world.folder).includes('started'),
      login: server.requests.at(-1).headers.authorization,
    });

    const asked = { prompt: 'Use $tidy.', commands: true };
    const sealed = await turn({ ...asked, hermetic: true, sandbox: 'workspace-write' });
    assert.deepEqual({ ok: sealed.ok, notices: sealed.notices }, { ok: true, notices: [] });
    assert.deepEqual(loaded(), { words: [], server: false, login: 'Bearer dummy-stored' });
    assert.deepEqual(held(server.requests.at(-1), 'tidy/SKILL.md', 'ran\n'), ['ran\n']);
    await turn(asked);
    assert.deepEqual(loaded(), { words, server: true, login: 'Bearer dummy-stored' });
    await turn({ resume: sealed.sessionId, prompt: 'RESUMED' });
    assert.deepEqual(held(server.requests.at(-1), 'RESUMED', 'ran\n'), ['RESUMED', 'ran\n']);

    configure(world, 'cli_auth_credentials_store = "keyring"');
    assert.match((await rejection(turn({ hermetic: true }))).message, /keyring/);
  });

  it("writes a token that a hermetic turn refreshes to the user's own login", async () => {
    const { world, server, turn } = await realVendor(codex);
    const jwt = (exp) => {
      const claims = {
        exp,
        'https://api.openai.com/auth': { chatgpt_account_id: 'a', chatgpt_plan_type: 'plus' },
      };
      return `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.x`;
    };
    const fresh = { id_token: jwt(4e9), access_token: jwt(4e9), refresh_token: 'dummy-new' };
    const issuer = createServer((_, response) => response.end(JSON.stringify(fresh)));
    const { origin, close } = await listenOnLoopback(issuer);
    defer(close);
    world.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = origin;
    const [config, login] = ['config.toml', 'auth.json'].map((name) => join(world.home, '.codex', name));
    put(config, readFileSync(config, 'utf8').replace(/env_key.*/, 'requires_openai_auth = true'));
    const tokens = { id_token: jwt(1), access_token: jwt(1), refresh_token: 'dummy-old', account_id: 'a' };
    put(login, JSON.stringify({ auth_mode: 'chatgpt', tokens, last_refresh: '2020-01-01T00:00:00Z' }));
    await turn({ hermetic: true });
    assert.equal(JSON.parse(readFileSync(login, 'utf8')).tokens.refresh_token, 'dummy-new');
    assert.equal(server.requests.at(-1).headers.authorization, `Bearer ${fresh.access_token}`);
  });

  it('continues, forks, and stores nothing of an ephemeral turn', async () => {
    const { world, server, turn } = await realVendor(codex);
    const history = () => held(server.requests.at(-1), 'ORIGIN', 'FORKED', 'FLEETING');
    assert.match((await turn({ continue: true })).error.message, /no conversation to continue/);
    assert.equal(server.requests.length, 0);

    await turn({ prompt: 'FLEETING', ephemeral: true });
    const origin = await turn({ prompt: 'ORIGIN' });
    await turn({ prompt: 'FLEETING', continue: true, ephemeral: true });
    assert.deepEqual(history(), ['ORIGIN', 'FLEETING']);
    assert.deepEqual(filesHolding(world.folder, 'FLEETING'), []);

    const fork = await turn({ prompt: 'FORKED', continue: true, fork: true });
    assert.deepEqual(
      { history: history(), usage: fork.usage },
      { history: ['ORIGIN', 'FORKED'], usage: origin.usage },
    );
    assert.notEqual(fork.sessionId, origin.sessionId);
    await turn({ resume: origin.sessionId });
    assert.deepEqual(history(), ['ORIGIN']);
    assert.equal((await turn({ continue: true })).sessionId, origin.sessionId);
  });

  it('loads a $skill only with commands', async () => {
    const { world, server, turn } = await realVendor(codex);
    const path = join(world.cwd, '.agents/skills/tidy/SKILL.md');
    put(path, skill('SKILL'));
    const prompt = `Use $tidy or [$it](${path}) for $5 in $dir.`;
    await turn({ prompt });
    await turn({ prompt, commands: true });
    assert.deepEqual(
      server.requests.map((request) => request.holds('SKILL-BODY')),
      [false, true],
    );
    const pieces = server.requests[0].body.input.at(-1).content.map(({ text }) => text);
    assert.deepEqual(pieces, ['Use $', 'tidy or [$', `it](${path}) for $5 in $dir.`]);
  });

  it('passes vendor arguments on', async () => {
    const { server, turn } = await realVendor(codex);
    await turn({
      vendorArgs: ['-c', 'developer_instructions="PASSED"', '--disable', 'goals'],
      sandbox: 'read-only',
    });
    assert.match(server.requests[0].system, /PASSED/);
  });

  it('refuses a vendor argument that breaks the transport or undoes an option, in every spelling', async () => {
    const { turn } = await realVendor(codex);
    const lift = 'sandbox_mode="danger-full-access"';
    const spellings = [
      ['-c', lift],
      [`-c${lift}`],
      [`-c=${lift}`],
      ['--config', lift],
      [`--config= ${lift}`],
    ];
    const cases = [
      ...spellings.map((args) => [args, { sandbox: 'read-only' }, /undo/]),
      [['--enable=shell_tool'], { policy: { shell: 'deny' } }, /undo/],
      [['-c', 'features={shell_tool=true}'], { policy: { shell: 'deny' } }, /undo/],
      [['-c', 'model_providers.x.env_key="K"'], {}, /billed/],
      [['-c', 'project_doc_max_bytes=99'], { hermetic: true }, /--hermetic/],
      [['-c', 'model_reasoning_effort="low"'], { effort: 'high' }, /set by harn/],
      ...['--listen=off', '-h', 'proxy', '--', '--startup-sign-out'].map((arg) => [[arg], {}, /talking/]),
    ];
    for (const [vendorArgs, options, reason] of cases)
      assert.match((await rejection(turn({ vendorArgs, ...options }))).message, reason);
  });

  it('gives each prompt of a session the past, and its own spend and tools', async () => {
    const { server, options } = await realVendor(codex, callsThen([shell('echo one')]));
    const { prompt: _, ...shared } = options({ sandbox: 'read-only', ephemeral: true });
    const session = await openSession(codex, shared);
    defer(session.close);
    const first = await session.send('FIRST').result;
    const second = await session.send('SECOND').result;
    assert.deepEqual(held(server.requests.at(-1), 'FIRST', 'SECOND'), ['FIRST', 'SECOND']);
    const facts = ({ text, sessionId, model, usage, tools }) => ({
      text,
      sessionId,
      model,
      input: usage.inputTokens,
      tools: tools?.length,
    });
    const same = { text: 'Done.', sessionId: first.sessionId, model: server.requests[0].model };
    assert.deepEqual([first, second].map(facts), [
      { ...same, input: 200, tools: 1 },
      { ...same, input: 100, tools: undefined },
    ]);
  });

  it('goes on with the fallback model in the same thread, without repeating the prompt or the work', async () => {
    const script = ({ model, toolResults }) => {
      if (model === 'gpt-5.5') return { text: 'Rescued.' };
      if (model === 'harn-model-switch') return { status: 404 };
      return toolResults ? { status: 500 } : { call: shell('echo once') };
    };
    const { server, turn } = await realVendor(codex, script);
    const result = await turn({ prompt: 'THE-TASK', fallbackModel: 'gpt-5.5', sandbox: 'read-only' });
    const { body, toolResults } = server.requests.at(-1);
    assert.deepEqual(
      {
        text: result.text,
        model: result.model,
        toolResults,
        prompts: JSON.stringify(body.input).match(/THE-TASK/g).length,
      },
      { text: 'Rescued.', model: 'gpt-5.5', toolResults: 1, prompts: 1 },
    );
    assert.match(result.warnings.join(), /used gpt-5.5, since the default model was unavailable/);
    assert.equal(result.warnings.length, 1);
  });

  it('falls back from a model that does not exist, and fails when the other is gone too', async () => {
    const script = ({ model }) => (model.startsWith('gone') ? { status: 404 } : { text: `From ${model}.` });
    const { server, turn } = await realVendor(codex, script);
    const rescued = await turn({ model: 'gone', fallbackModel: 'gpt-5.5' });
    const lost = await turn({ model: 'gone', fallbackModel: 'gone-too' });
    assert.deepEqual(
      { text: rescued.text, code: lost.error.code, asked: server.requests.map(({ model }) => model) },
      { text: 'From gpt-5.5.', code: 'model_not_found', asked: ['gone', 'gpt-5.5', 'gone', 'gone-too'] },
    );
  });
});
