import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode, codex } from '../../src/public/adapters.ts';
import { withoutMounts } from '../support/lab.js';
import { callsThen, realVendor } from '../support/model.js';

const hooks = (commands) => ({
  hooks: Object.fromEntries(
    Object.entries(commands).map(([event, command]) => [event, [{ hooks: [{ type: 'command', command }] }]]),
  ),
});
const STOP = `echo '{"continue": false, "stopReason": "Enough."}'`;

/** Between them, these setups give every code. A path that starts with `~/` is in the operator's home. */
const SETUPS = [
  {
    adapter: claudeCode,
    files: {
      '~/.claude/settings.json': { permissions: { deny: ['Bash(x'] } },
      '.claude/settings.json': {
        permissions: { allow: ['Read'] },
        ...hooks({ PreToolUse: 'exit 1', PostToolUse: STOP }),
      },
      '.mcp.json': { mcpServers: { dead: { command: '/missing' } } },
    },
    codes: ['hook_failed', 'hook_stopped', 'mcp_unavailable', 'settings_ignored', 'workspace_untrusted'],
    named: '~/.claude/settings.json',
  },
  {
    adapter: codex,
    trusted: true,
    files: { '~/.codex/rules/own.rules': 'prefix_rule(', '.codex/hooks.json': hooks({ PreToolUse: 'true' }) },
    codes: ['hook_untrusted', 'rules_ignored'],
    named: '~/.codex/rules/own.rules',
  },
];

const codesOf = (notices) => [...new Set(notices.map(({ code }) => code))].sort();

describe('a notice', () => {
  for (const { adapter, files, trusted, codes, named } of SETUPS) {
    const { id } = adapter.profile;
    it(`shows in harn run, a workflow's report and harn doctor, and fails a strict turn, on ${id}`, async () => {
      const { world, server } = await realVendor(adapter, callsThen([adapter.redirect.shell('true')]), {
        trusted,
      });
      const placeOf = (path) => path.replace(/^~/, world.home);
      for (const [path, content] of Object.entries(files))
        world.write(placeOf(path), typeof content === 'string' ? content : JSON.stringify(content));
      world.write('flow.mjs', "export default ({ agent }) => agent('Go.', { policy: { shell: 'allow' } });");
      const inText = ({ stdout, stderr }) => codes.filter((code) => (stdout + stderr).includes(code));

      const doctor = await world.harn(['doctor', id, '--json']);
      expect(server.requests, "requests to the operator's own endpoint").to.eql([]);
      const check = doctor.json.checks.find(({ name }) => name === `${id}.notices`);
      expect(check.detail).to.include(placeOf(named));
      const run = ['run', 'Go.', '--adapter', id, '--allow', 'shell'];
      expect({
        doctor: codesOf(check.notices),
        run: inText(await world.harn(run)),
        workflow: inText(await world.harn(['workflow', 'run', 'flow.mjs', '--adapter', id])),
        strict: (await world.harn([...run, '--strict', '--json'])).json.error.code,
      }).to.eql({ doctor: codes, run: codes, workflow: codes, strict: 'setup' });
    });
  }

  it('is not given by the doctor for a folder that the operator trusts, nor looked for under --no-notices', async () => {
    const { world } = await realVendor(claudeCode, undefined, { trusted: true });
    const log = join(withoutMounts(world).folder, 'log');
    world.write(log, '');
    world.write(
      '.claude/settings.json',
      JSON.stringify({ permissions: { allow: ['Read'] }, ...hooks({ PreToolUse: `echo ran >> ${log}` }) }),
    );
    const checkOf = async (...flags) =>
      (await world.harn(['doctor', 'claude-code', '--json', ...flags])).json.checks.find(({ name }) =>
        name.endsWith('.notices'),
      );
    expect({ check: await checkOf('--no-notices'), log: world.read(log) }).to.eql({
      check: undefined,
      log: '',
    });
    expect({ severity: (await checkOf()).severity, log: world.read(log) }).to.eql({
      severity: 'ok',
      log: 'ran\n',
    });
  });
});
