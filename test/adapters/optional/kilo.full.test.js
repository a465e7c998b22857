import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { kilo } from '../../../src/public/adapters.ts';
import { editSettings, realAgent, statuses } from '../../support/acp-vendors.js';
import { callsThen } from '../../support/model.js';
import { rehearsesCleanly, runsUnderMock } from '../../support/optional-agents.js';

const { shell, subagent, write } = kilo.redirect;

// What it has in common with OpenCode is tested there.
describe('the real Kilo', () => {
  rehearsesCleanly(kilo);
  runsUnderMock(kilo, ['kilo', 'run', '--auto', 'Review.']);

  it("puts deny and ask above the operator's permissive settings, and offers no tool that waits for a person", async () => {
    const { world, server, turn } = await realAgent(kilo);
    const permission = { bash: 'allow', edit: 'allow', task: 'allow', '*': 'allow' };
    editSettings(world, '.config/kilo/kilo.json', { permission, agent: { code: { permission } } });
    server.script = callsThen([
      shell('touch by-shell'),
      subagent('Subtask.'),
      write(world.path('refused'), 'text'),
    ]);
    const result = await turn({ policy: { shell: 'deny', edit: 'ask' }, onApproval: () => false });
    expect(statuses(result).map((status) => status.split(' ')[1])).to.eql(Array(3).fill('denied'));
    expect(['by-shell', 'refused'].filter((name) => existsSync(world.path(name)))).to.eql([]);
    const offered = server.requests[0].tools.map(({ name }) => name);
    expect(offered).to.include('read').and.not.include('question').and.not.include('suggest');
  });
});
