import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { cline } from '../../../src/public/adapters.ts';
import { behavesLikeAnAgent, editSettings, realAgent, statuses } from '../../support/acp-vendors.js';
import { notesServer } from '../../support/mcp-server.js';
import { callsThen } from '../../support/model.js';
import { leftIn, runsUnderMock } from '../../support/optional-agents.js';

const { mcp, read, shell, subagent, write } = cline.redirect;

describe('the real Cline', () => {
  behavesLikeAnAgent(cline, {
    permitAll: (world) =>
      editSettings(world, '.cline/data/settings/global-settings.json', { toolAutoApprove: true }),
    attachesMentions: true,
    ignoresSettings: true,
  });
  runsUnderMock(cline, ['cline', '--act', '--auto-approve', 'true', 'Review. Be brief.']);

  it('reads the project unasked, applies scoped rules, reports a failed command and leaves no daemon', async () => {
    const { world, server, turn } = await realAgent(cline);
    delete world.env.CLINE_SESSION_BACKEND_MODE;
    const [open, closed] = [world.write('open.txt', 'in-open'), world.write('.env', 'in-closed')];
    const outside = world.write(join(world.folder, 'outside.txt'), 'in-outside');
    server.script = callsThen([
      ...[open, closed, outside].map(read),
      shell('exit 3'),
      { name: 'run_commands', input: { commands: ['exit 0', 'touch second'] } },
      write(world.path('src/made'), 'text'),
      write(world.path('made'), 'text'),
    ]);
    const result = await turn({
      policy: { 'read:.env': 'deny', 'shell:exit *': 'allow', 'edit:src/**': 'allow' },
    });
    expect(statuses(result)).to.eql([
      ...['read completed', 'read denied', 'read denied'],
      ...['shell failed', 'shell denied', 'edit completed', 'edit denied'],
    ]);
    expect(['in-open', 'in-closed', 'in-outside'].filter(server.requests.at(-1).holds)).to.eql(['in-open']);
    expect(['second', 'src/made', 'made'].filter((name) => existsSync(world.path(name)))).to.eql([
      'src/made',
    ]);
    expect(leftIn(world)).to.eql([]);
  });

  it('starts no subagent under a policy that denies anything, since a subagent never asks', async () => {
    const { world, turn } = await realAgent(cline, ({ toolResults, holds }) => {
      if (toolResults > 0) return { text: 'Done.' };
      return { call: holds('Delegate.') ? subagent('Subtask.') : shell('touch by-subagent') };
    });
    const denied = await turn({ prompt: 'Delegate.', policy: { all: 'allow', shell: 'deny' } });
    expect(statuses(denied)).to.eql(['agent denied']);
    expect(existsSync(world.path('by-subagent'))).to.equal(false);

    await turn({ prompt: 'Delegate.', policy: { all: 'allow' } });
    expect(existsSync(world.path('by-subagent')), 'the control').to.equal(true);
  });

  it("keeps the operator's own MCP servers beside the turn's, and under the same rules", async () => {
    const calls = ['own', 'notes'].map((name) => mcp(name, 'add_note', { text: 'one' }));
    const { world, turn } = await realAgent(cline, callsThen(calls));
    editSettings(world, '.cline/data/settings/cline_mcp_settings.json', {
      mcpServers: { own: notesServer() },
    });
    const result = await turn({
      mcpServers: { notes: notesServer() },
      policy: { mcp: 'allow', 'mcp:notes': 'deny' },
    });
    expect(result.tools.map(({ name, status }) => ({ name, status }))).to.eql([
      { name: 'own/add_note', status: 'completed' },
      { name: 'notes/add_note', status: 'denied' },
    ]);
  });
});
