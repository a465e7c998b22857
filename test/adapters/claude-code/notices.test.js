import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode } from '../../../src/public/adapters.ts';
import { fakeVendor } from '../../support/fake-vendors.js';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen, realVendor } from '../../support/model.js';

const { shell } = claudeCode.redirect;
const PROJECT = '.claude/settings.json';
const TOUCH = callsThen([shell('touch ran')]);
const ALLOW = { policy: { shell: 'allow' } };

const hook = (command, more) => ({ type: 'command', command, ...more });
const on = (event, ...hooks) => ({ hooks: { [event]: [{ hooks }] } });

/** `~` is the user's settings file. The project's folder is left out of each notice. */
async function withFiles(files, script, options) {
  const vendor = await realVendor(claudeCode, script, options);
  const { world } = vendor;
  for (const [path, content] of Object.entries(files)) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    world.write(path === '~' ? join(world.home, PROJECT) : path, text);
  }
  const lines = ({ notices }) =>
    notices.map(
      ({ code, message }) =>
        `${code}: ${message.replaceAll(`${world.cwd}/`, '').replaceAll(world.home, '~')}`,
    );
  return { ...vendor, lines };
}

describe("Claude Code's notices", () => {
  it('gives none for a sound setup, which passes under strict', async () => {
    const permissions = { allow: ['Bash(touch *)', 'Bash(ls:*)'], deny: ['Write(a)', 'Edit(a)'] };
    const files = {
      '~': '\uFEFF{"permissions": {"allow": ["Read(*)"]}, "someLaterKey": 1}\r\n',
      [PROJECT]: {
        $schema: 'https://json.schemastore.org/claude-code-settings.json',
        permissions,
        ...on('PreToolUse', hook('true')),
      },
      '.claude/settings.local.json': { disabledMcpjsonServers: ['off'] },
      '.mcp.json': { mcpServers: { notes: notesServer(), off: { command: '/missing' } } },
    };
    const { turn, world } = await withFiles(files, TOUCH, { trusted: true });
    const { ok, warnings } = await turn({ strict: true });
    expect({ ok, warnings, ran: existsSync(world.path('ran')) }).to.eql({
      ok: true,
      warnings: [],
      ran: true,
    });
  });

  it('names each file, rule, key and server that is off', async () => {
    const { turn, lines } = await withFiles({
      '~': {
        permisions: {},
        permissions: { deny: ['Bash(x', 'Write(a)'] },
        ...on('PreToolUs', hook('true')),
      },
      [PROJECT]: { permissions: { allow: ['Bash(touch *)'] } },
      '.claude/settings.local.json': '{"permissions": {"deny": ["Bash"],}}',
      '.mcp.json': { mcpServers: { dead: { command: '/missing' }, untyped: { url: 'http://127.0.0.1' } } },
    });
    const result = await turn();
    expect(result.ok).to.equal(true);
    expect(lines(result)).to.eql([
      'settings_ignored: Claude Code ignores .claude/settings.local.json, or part of it: Invalid or malformed JSON',
      'settings_ignored: Claude Code dropped the rule "Bash(x" in ~/.claude/settings.json.',
      'settings_ignored: Claude Code dropped the hooks for "PreToolUs" in ~/.claude/settings.json.',
      'settings_ignored: The rule "Write(a)" in ~/.claude/settings.json matches nothing. Write "Edit(a)".',
      'settings_ignored: Claude Code ignores the key "permisions" in ~/.claude/settings.json. Did you mean "permissions"?',
      'workspace_untrusted: Claude Code ignores the allow rules in .claude/settings.json: the folder is not trusted. To trust it, run claude there once.',
      'mcp_unavailable: The MCP server "untyped" in .mcp.json was left out: it needs a command, or a type and a url.',
      'mcp_unavailable: The MCP server "dead" did not start.',
    ]);
  });

  it('suggests no wider permission for a call that an ignored file allows', async () => {
    const { turn } = await withFiles({ '~': '{"permissions": {"allow": ["Bash"]},}' }, TOUCH);
    expect((await turn()).warnings.filter((warning) => /^Denied|--allow/.test(warning))).to.eql([
      'Denied Bash (touch ran): nothing approved it, and part of your setup is off (settings_ignored).',
    ]);
  });

  it('calls no model under strict when a file is void, and has nothing to say of it under hermetic', async () => {
    const { turn, server, lines } = await withFiles({ [PROJECT]: { model: 5 }, '.mcp.json': '{' });
    const result = await turn({ strict: true });
    expect({ code: result.error.code, requests: server.requests.length }).to.eql({
      code: 'setup',
      requests: 0,
    });
    expect(lines(result).join('\n')).to.match(
      /ignores \.claude\/settings\.json.*model.*\n.*ignores \.mcp\.json/,
    );
    expect(await turn({ strict: true, hermetic: true })).to.deep.include({ ok: true, notices: [] });
  });

  it('reports rules that managed settings put out of force', async () => {
    const { turn, lines } = await withFiles({ [PROJECT]: { permissions: { deny: ['Bash(rm *)'] } } });
    const result = await turn({
      vendorArgs: ['--managed-settings', '{"allowManagedPermissionRulesOnly": true}'],
    });
    expect(lines(result).slice(1)).to.eql([
      'rules_ignored: Claude Code ignores the rules in .claude/settings.json: managed settings allow only their own.',
    ]);
  });

  it('runs no tool under strict when a server did not start', async () => {
    const { turn, world } = await withFiles({}, TOUCH);
    const { error } = await turn({ ...ALLOW, strict: true, mcpServers: { dead: { command: '/missing' } } });
    expect({ code: error.code, ran: existsSync(world.path('ran')) }).to.eql({ code: 'setup', ran: false });
  });

  it('reports a hook that exits 1, is gone or times out', async () => {
    const hooks = on('PreToolUse', hook('exit 1'), hook('./gone.sh'), hook('sleep 60', { timeout: 2 }));
    const { turn, lines } = await withFiles({ [PROJECT]: hooks }, TOUCH);
    const start = 'hook_failed: A PreToolUse:Bash hook in .claude/settings.json';
    expect(
      lines(await turn(ALLOW)).map((line) => line.replace(/: [^ ]*sh:.*gone.*/, ': gone')),
    ).to.have.members([
      `${start} failed with exit 1.`,
      `${start} failed with exit 127: gone`,
      `${start} timed out.`,
    ]);
  });

  for (const [event, ok] of Object.entries({
    UserPromptSubmit: false,
    PreToolUse: false,
    PostToolUse: false,
    Stop: true,
  })) {
    it(`gives the reason of a ${event} hook that ends the turn`, async () => {
      const stop = hook(`echo '{"continue": false, "stopReason": "Frozen."}'`);
      const { turn, lines } = await withFiles({ [PROJECT]: on(event, stop) }, TOUCH);
      const result = await turn(ALLOW);
      expect({ ok: result.ok, error: result.error?.message, notices: lines(result) }).to.eql({
        ok,
        error: ok ? undefined : result.notices[0]?.message,
        notices: [`hook_stopped: A ${event} hook in .claude/settings.json ended the turn: Frozen.`],
      });
    });
  }

  describe('on a build like 2.0.30, which rejects the flag for hook events and answers only mcp_status', () => {
    const OLD = `
      if (process.argv.includes('--include-hook-events')) {
        console.error("error: unknown option '--include-hook-events'");
        process.exit(1);
      }
      if (process.argv.includes('--version')) console.log('2.0.30');
      const out = (message) => console.log(JSON.stringify(message));
      require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
        const { type, request_id } = JSON.parse(line);
        if (request_id === 'mcp_status') out({ type: 'control_response', response: { request_id } });
        if (type === 'user') out({ type: 'result', subtype: 'success', is_error: false, result: 'Done.' });
      });`;

    it('still answers, and is refused a sandbox', async () => {
      const { world, turn } = fakeVendor(claudeCode, '');
      world.program('claude', OLD);
      world.write(PROJECT, JSON.stringify(on('Stop', hook('true'))));
      expect(await turn({ strict: true, effort: 'high' })).to.include({ ok: true, text: 'Done.' });
      expect((await turn({ sandbox: 'workspace-write' })).error.code).to.equal('sandbox_unavailable');
    });
  });
});
