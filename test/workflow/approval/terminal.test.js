import { expect } from 'chai';
import { needsSandbox } from '../../support/needs.js';
import { createWorkflowWorld } from '../../support/workflows.js';
import { HARN, until } from '../../support/world.js';

describe('approve() on a terminal', () => {
  it('asks one question at a time, ignores what was typed ahead, and can leave one for later', async () => {
    // For socat, which gives the run its terminal.
    needsSandbox();
    const world = createWorkflowWorld();
    world.script(({ approve, parallel }) =>
      parallel(['a', 'b', 'c'].map((label) => () => approve({ label, show: `Text of ${label}` }))),
    );
    world.program('flow', `#!/bin/sh\nnode ${HARN} workflow run ${world.scriptPath}; echo "exit $?"`);
    const terminal = world.start('socat', ['-', 'EXEC:flow,pty,stderr,setsid,ctty'], { input: null });
    terminal.stdin.write('yes\n\n');
    const dialogue = [
      ['Approve 1?', 'no'],
      ['Add a note', 'Too long.'],
      ['Approve 2?', 'later'],
      ['Approve 3?', 'yes'],
      ['Add a note', ''],
    ];
    for (const [prompt, reply] of dialogue) {
      await until(() => terminal.output.stdout.split('\n').at(-1).includes(prompt));
      terminal.stdin.write(`${reply}\n`);
    }
    await until(() => terminal.output.stdout.includes('exit '));

    expect(terminal.output.stdout).to.include('Text of b').and.include('exit 3');
    expect(world.proof().approvals.map(({ status, note, via }) => ({ status, note, via }))).to.eql([
      { status: 'rejected', note: 'Too long.', via: 'terminal' },
      { status: 'waiting', note: undefined, via: undefined },
      { status: 'approved', note: undefined, via: 'terminal' },
    ]);
  });
});
