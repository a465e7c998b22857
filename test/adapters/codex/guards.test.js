import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { codex } from '../../../src/public/adapters.ts';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen, realVendor } from '../../support/model.js';

const { shell, mcp, project } = codex.redirect;

/** Adds to files of the project or, after `~`, of the home. */
function append({ home, cwd }, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = name.startsWith('~') ? join(home, name.slice(1)) : join(cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, content);
  }
}

describe("Codex's guards", () => {
  it('names each part of the setup that is off', async () => {
    const { world, turn } = await realVendor(codex);
    append(world, {
      '~/.codex/rules/a.rules': 'prefix_rule(',
      '~/.codex/hooks.json': '{',
      '~/.codex/config.toml':
        '[mcp_servers.gone]\ncommand="/nonexistent"\n[[hooks.PreToolUse]]\nhooks=[{type="command",command="true"}]\n',
      '.codex/config.toml': 'model="other"',
    });
    const { notices } = await turn();
    const named = {
      rules_ignored: 'a.rules',
      settings_ignored: 'hooks.json',
      hook_untrusted: 'config.toml',
      workspace_untrusted: world.cwd,
      mcp_unavailable: 'gone',
    };
    expect(notices.map(({ code }) => code)).to.have.members(Object.keys(named));
    for (const { code, message } of notices) expect(message).to.include(named[code]);
  });

  it('holds a strict prompt back until the MCP servers have started', async () => {
    const { server, turn } = await realVendor(codex);
    const mcpServers = { slow: { command: '/bin/sh', args: ['-c', 'sleep 0.3'] } };
    const { error } = await turn({ strict: true, mcpServers });
    expect({ code: error.code, requests: server.requests }).to.eql({ code: 'setup', requests: [] });
    const sound = await turn({ strict: true, mcpServers: { notes: notesServer() } });
    expect(sound).to.deep.include({ ok: true, notices: [] });
  });

  it('says who denied each call, and lets no allow answer a prompt rule', async () => {
    const asked = `touch asked "it's" '$a'`;
    const commands = ['touch forbidden', 'echo BLOCK', 'echo FAIL', asked];
    const calls = [...commands.map((command) => shell(command)), mcp('notes', 'add_note', { text: 'a' })];
    const { world, turn } = await realVendor(codex, callsThen(calls), { trusted: true });
    const hook = 'case "$(cat)" in *BLOCK*) echo no >&2; exit 2;; *FAIL*) exit 1;; esac';
    append(world, {
      ...project({
        folder: world.cwd,
        instructions: '',
        hook,
        mcpServer: { name: 'notes', ...notesServer() },
      }),
      '~/.codex/rules/a.rules':
        'prefix_rule(pattern=["touch","forbidden"],decision="forbidden")\nprefix_rule(pattern=["touch","asked"],decision="prompt")',
    });
    const questions = [];
    const onApproval = ({ command }) => questions.push(command) < 0;
    const { tools, notices, warnings } = await turn({ policy: { shell: 'allow' }, onApproval });
    expect(tools.map(({ status, deniedBy }) => deniedBy ?? status)).to.eql([
      'rule',
      'hook',
      'completed',
      'approval',
      'approval',
    ]);
    expect(tools.at(-1)).to.include({ name: 'notes/add_note', kind: 'mcp' });
    expect(questions).to.eql([asked]);
    expect(notices.map(({ code }) => code)).to.eql(['hook_failed']);
    expect(warnings.filter((warning) => warning.startsWith('Denied'))).to.have.length(4);
    expect(existsSync(join(world.cwd, 'asked'))).to.equal(false);
  });

  for (const sandbox of ['read-only', 'workspace-write']) {
    it(`keeps what the operator's profile denies unread under ${sandbox}`, async () => {
      const { world, server, turn } = await realVendor(codex, callsThen([shell('cat open secret a.env')]));
      append(world, { open: 'OPEN-TEXT', secret: 'SECRET-TEXT', 'a.env': 'ENV-TEXT' });
      const config = join(world.home, '.codex/config.toml');
      const profile = `[permissions.p]\nextends=":workspace"\n[permissions.p.filesystem]\n"${world.cwd}/secret"="deny"\n":workspace_roots"={"*.env"="deny"}`;
      writeFileSync(config, `default_permissions="p"\n${readFileSync(config)}\n${profile}`);
      await turn({ sandbox });
      expect([...new Set(JSON.stringify(server.requests).match(/[A-Z]+-TEXT/g))]).to.eql(['OPEN-TEXT']);
    });
  }
});
