import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { qwen } from '../../../src/public/adapters.ts';
import { editSettings, realAgent, statuses } from '../../support/acp-vendors.js';
import { callsThen } from '../../support/model.js';
import { rehearsesCleanly, runsUnderMock } from '../../support/optional-agents.js';

const { shell, write } = qwen.redirect;

describe('the real Qwen Code', () => {
  rehearsesCleanly(qwen);
  runsUnderMock(qwen, ['qwen', '--yolo', 'Review.']);

  it("puts deny and ask above the operator's permissive settings", async () => {
    const { world, server, turn } = await realAgent(qwen);
    const settings = editSettings(world, '.qwen/settings.json', {
      $version: 4,
      tools: { approvalMode: 'yolo' },
      permissions: { allow: ['Bash', 'Edit'] },
    });
    const hook = { type: 'command', command: '! grep -o hooked >&2 || exit 2' };
    world.write('.qwen/settings.json', JSON.stringify({ hooks: { PreToolUse: [{ hooks: [hook] }] } }));
    const monitor = { name: 'monitor', input: { command: 'touch by-monitor', description: 'Watch' } };
    const edits = ['hooked', 'approved', 'refused'].map((name) => write(world.path(name), 'text'));
    server.script = callsThen([shell('touch by-shell'), monitor, ...edits]);

    const result = await turn({
      model: 'scripted-other',
      policy: { shell: 'deny', edit: 'ask', 'edit:refused': 'deny' },
      onApproval: () => true,
    });
    const files = ['by-shell', 'by-monitor', 'approved', 'refused'];
    expect(files.filter((name) => existsSync(world.path(name)))).to.eql(['approved']);
    expect(statuses(result)).to.eql([
      'shell denied',
      'shell denied',
      'edit denied',
      'edit completed',
      'edit denied',
    ]);
    expect(result).to.include({ ok: true, text: '', model: 'scripted-other' });
    expect(world.read(settings.path)).to.equal(settings.text);
  });
});
