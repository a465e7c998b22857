import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { realHost } from '../../../src/turn/host.ts';
import { serveNotes } from '../../support/mcp-http-server.js';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen, realVendor, rejection } from '../../support/model.js';
import { needsSandbox } from '../../support/needs.js';
import { createWorld, defer } from '../../support/world.js';

const { mcp, shell } = claudeCode.redirect;
/** The redirect's variable makes Claude Code ignore the stored login and the key helper, both dummies here. */
const asOperator = (env) => ({ ...env, CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: undefined });
const heldBy = (request, texts) => texts.filter((text) => request.holds(text));

describe("Claude Code's options", () => {
  it('adds to the system prompt or replaces it, on a resumed turn too, beyond the size of an argument', async () => {
    const { server, turn } = await realVendor(claudeCode);
    const large = `FIRST-RULE ${'Be brief. '.repeat(15_000)}END`;
    const { sessionId } = await turn({ instructions: large });
    await turn({ resume: sessionId, instructions: 'SECOND-RULE' });
    await turn({ resume: sessionId, systemPrompt: 'OWN-PROMPT', instructions: 'THIRD-RULE' });
    const [first, second, third] = server.requests.map(({ body }) =>
      body.system.map(({ text }) => text).join('\n'),
    );
    expect(first.includes(large)).to.equal(true);
    expect(second).to.include('SECOND-RULE').and.not.include('FIRST-RULE');
    expect(third).to.include('OWN-PROMPT').and.include('THIRD-RULE');
    expect({ kept: second.length > 1000, replaced: third.length < 1000 }).to.eql({
      kept: true,
      replaced: true,
    });
  });

  for (const sandbox of [undefined, 'read-only']) {
    it(`calls MCP servers over stdio and HTTP under ${sandbox ?? 'no'} sandbox, and shows no secret`, async () => {
      if (sandbox) needsSandbox();
      const remote = await serveNotes({ NOTES_TOKEN: 'remote-secret-1234' });
      defer(remote.close);
      const { world, server, turn } = await realVendor(
        claudeCode,
        callsThen([mcp('near', 'ping', {}), mcp('far', 'ping', {})]),
      );
      const mcpServers = {
        near: { type: 'stdio', ...notesServer({ NOTES_TOKEN: 'local-secret-1234' }) },
        far: { type: 'http', url: remote.url, headers: { Authorization: 'Bearer remote-secret-1234' } },
      };
      world.write(
        join(world.home, '.claude/settings.json'),
        '{ "permissions": { "allow": ["mcp__near", "mcp__far"] } }',
      );
      const events = [];
      await turn({ mcpServers, sandbox, onEvent: (event) => events.push(event) });
      expect(server.requests.at(-1).results.map(({ text }) => text.split('\n')[0])).to.eql([
        'pong local-secret-1234',
        'pong remote-secret-1234',
      ]);
      expect(remote.headers[0].authorization).to.equal('Bearer remote-secret-1234');
      const { args } = claudeCode.plan(
        { prompt: 'Go.', cwd: world.cwd, mcpServers },
        realHost(world.cwd, world.env),
      );
      expect(JSON.stringify([events, args]))
        .to.include('pong [redacted]')
        .and.not.include('secret-1234');
    });
  }

  it("loads nothing of the user's or the project's when hermetic, but the endpoint and the key helper", async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY: _key, ...env } = asOperator(world.env);
    const home = (...parts) => join(world.home, '.claude', ...parts);
    const hooks = (name) => ({
      UserPromptSubmit: [{ hooks: [{ type: 'command', command: `echo ${name}` }] }],
    });
    world.write(
      home('settings.json'),
      JSON.stringify({
        apiKeyHelper: 'echo helper-key',
        env: { ANTHROPIC_BASE_URL },
        hooks: hooks('USER-HOOK'),
      }),
    );
    world.write(home('CLAUDE.md'), 'USER-FILE');
    world.write(
      home('projects', world.cwd.replace(/[^a-z0-9]/gi, '-'), 'memory', 'MEMORY.md'),
      'AUTO-MEMORY',
    );
    world.write(home('skills', 'user-skill', 'SKILL.md'), '---\ndescription: USER-SKILL\n---\nText.');
    world.write('CLAUDE.md', 'PROJECT-FILE');
    world.write('.claude/settings.json', JSON.stringify({ hooks: hooks('PROJECT-HOOK') }));
    world.write('.mcp.json', JSON.stringify({ mcpServers: { notes: notesServer() } }));
    const marks = [
      'USER-HOOK',
      'USER-FILE',
      'AUTO-MEMORY',
      'USER-SKILL',
      'PROJECT-FILE',
      'PROJECT-HOOK',
      'mcp__notes__ping',
    ];
    await turn({ env });
    const result = await turn({ env, hermetic: true, policy: { shell: 'ask' } });
    const [control, hermetic] = server.requests;
    expect(result).to.include({ ok: true, credentialSource: 'apiKeyHelper' });
    expect({
      control: heldBy(control, marks),
      hermetic: heldBy(hermetic, marks),
      key: hermetic.headers['x-api-key'],
    }).to.eql({ control: marks, hermetic: [], key: 'helper-key' });
  });

  it('uses the stored login when hermetic', async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    const claudeAiOauth = { accessToken: 'stored-dummy', expiresAt: 4e12, scopes: ['user:inference'] };
    world.write(join(world.home, '.claude', '.credentials.json'), JSON.stringify({ claudeAiOauth }));
    await turn({ env: asOperator(world.env), hermetic: true, subscriptionOnly: true });
    expect(server.requests[0].headers.authorization).to.equal('Bearer stored-dummy');
  });

  it('stores no ephemeral conversation, so there is none to continue; then continues and forks one', async () => {
    const { world, server, turn } = await realVendor(claudeCode, undefined, { project: 'my project.v2' });
    const isStored = (text) =>
      readdirSync(world.folder, { recursive: true, withFileTypes: true }).some(
        (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name), 'utf8').includes(text),
      );
    expect(await turn({ prompt: 'FLEETING', ephemeral: true })).to.include({ ok: true });
    expect((await rejection(turn({ continue: true }))).message).to.include('no conversation to continue');
    const first = await turn({ prompt: 'ORIGINAL' });
    expect({ ephemeral: isStored('FLEETING'), usual: isStored('ORIGINAL') }).to.eql({
      ephemeral: false,
      usual: true,
    });

    const continued = await turn({ prompt: 'CONTINUED', continue: true });
    expect(continued).to.deep.include({ sessionId: first.sessionId, usage: first.usage });
    const fork = await turn({ prompt: 'FORKED', resume: first.sessionId, fork: true });
    expect(fork.sessionId).to.be.a('string').and.not.equal(first.sessionId);
    await turn({ resume: first.sessionId });
    const [inFork, inOriginal] = server.requests
      .slice(-2)
      .map((request) => heldBy(request, ['ORIGINAL', 'CONTINUED', 'FORKED']));
    expect({ inFork, inOriginal }).to.eql({
      inFork: ['ORIGINAL', 'CONTINUED', 'FORKED'],
      inOriginal: ['ORIGINAL', 'CONTINUED'],
    });
  });

  it('names the fallback model that answered, with a warning', async () => {
    const script = ({ model }) => (model === 'claude-opus-5-6' ? { status: 529 } : { text: 'Done.' });
    const { world, turn } = await realVendor(claudeCode, script);
    const env = { ...world.env, CLAUDE_CODE_MAX_RETRIES: undefined };
    expect(await turn({ env, model: 'claude-opus-5-6', fallbackModel: 'claude-sonnet-5-6' })).to.deep.include(
      {
        ok: true,
        model: 'claude-sonnet-5-6',
        warnings: ['Claude Code used claude-sonnet-5-6, not claude-opus-5-6.'],
      },
    );
  });

  it('runs a leading /name only with commands, also one that needs no model', async () => {
    const { world, server, turn } = await realVendor(claudeCode);
    world.write('.claude/commands/greet.md', '---\ndescription: Greets.\n---\nEXPANDED for $ARGUMENTS');
    await turn({ prompt: '/greet a@b' });
    await turn({ prompt: '/greet a@b', commands: true });
    const local = await turn({ prompt: '/cost', commands: true });
    expect(server.requests.map((request) => request.holds('EXPANDED for a@b'))).to.eql([false, true]);
    expect(local.ok).to.equal(true);
    expect(local.text).to.include('$0.00');
  });

  it('passes vendor arguments on, and they narrow a policy', async () => {
    const { world, server, turn } = await realVendor(claudeCode, callsThen([shell('touch made')]));
    const vendorArgs = ['--append-system-prompt=RAW-TEXT', '--disallowedTools', 'Bash'];
    const { notices } = await turn({ vendorArgs, policy: { shell: 'allow', web: 'deny' } });
    expect(server.requests[0].system).to.include('RAW-TEXT');
    expect(server.requests[0].tools.map(({ name }) => name))
      .to.include('Read')
      .and.not.include('WebFetch');
    expect(existsSync(world.path('made'))).to.equal(false);
    expect(notices.map(({ code }) => code)).to.eql(['unchecked_arguments']);
  });

  it('refuses a vendor argument that would undo part of the turn, however it is spelt', () => {
    const world = createWorld({ git: false });
    world.write('paying.json', '{ "env": { "ANTHROPIC_API_KEY": "k" } }');
    const policy = { shell: 'deny' };
    for (const [vendorArgs, options, reason] of [
      [['--output-format=json'], {}, 'break the exchange'],
      [['-ph'], {}, 'break the exchange'],
      [['mcp', 'list'], {}, 'no flag'],
      [['-rID'], {}, 'spend'],
      [['--bare'], {}, 'who pays'],
      [['--settings={"apiKeyHelper":"x"}'], {}, 'sets apiKeyHelper'],
      [['--settings', 'paying.json'], {}, 'sets ANTHROPIC_API_KEY'],
      [['--settings', '{}'], { policy }, 'policy'],
      [['--allowed-tools=Bash'], { policy }, 'policy'],
      [['--name', 'n', '--allowedTools', 'Bash'], { policy }, 'policy'],
      [['--permission-mode=acceptEdits'], { policy }, 'policy'],
      [['--add-dir', '/'], { sandbox: 'read-only' }, 'sandbox'],
      [['-wtree'], { sandbox: 'read-only' }, 'sandbox'],
      [['--append-system-prompt', 'b'], { instructions: 'a' }, 'instructions'],
      [['--setting-sources=user'], { hermetic: true }, 'hermetic'],
      [['--max-budget-usd=9'], { budgetUsd: 1 }, 'budgetUsd'],
    ]) {
      const request = { prompt: 'Go.', cwd: world.cwd, vendorArgs, ...options };
      expect(
        claudeCode.plan(request, realHost(world.cwd, world.env)).refusal,
        vendorArgs.join(' '),
      ).to.include(reason);
    }
  });
});
