import { rmSync } from 'node:fs';
import { expect } from 'chai';
import { commit } from '../support/repositories.js';
import { createWorkflowWorld } from '../support/workflows.js';

const notice = { code: 'hook_failed', message: 'The hook lint.sh failed.' };
const tools = Array.from({ length: 50 }, (_, n) => ({
  id: `call-${n}`,
  name: 'Bash',
  kind: 'shell',
  status: 'denied',
  deniedBy: 'rule',
}));

describe('agent.detailed()', () => {
  for (const isolation of [undefined, 'worktree']) {
    it(`gives files, notices and tools in a ${isolation ?? 'shared folder'}, and the same on a resume`, async () => {
      const world = createWorkflowWorld();
      commit(world, { 'sub/old.txt': 'old\n', 'edited.txt': 'one\n', '.gitignore': '*.log\n' });
      world.write('earlier.txt', 'Not by the agent.');
      const events = [{ type: 'notice', ...notice }, ...tools.map((tool) => ({ type: 'tool', ...tool }))];
      world.program(
        'fake-vendor',
        `#!/bin/sh\nmv old.txt 'né w.txt'; echo two > ../edited.txt; touch x.log
        echo '${JSON.stringify({ events, outcome: { text: 'ok' } })}'`,
      );
      const main = ({ agent }) => agent.detailed('x', { isolation, cwd: 'sub' });
      const { result, runId } = await world.play(main);
      expect(result).to.deep.include({
        changed: ['edited.txt', 'sub/né w.txt', 'sub/old.txt'],
        notices: [notice],
        tools,
      });

      world.write('later.txt', 'Not by the agent.');
      expect(await world.play(main, { resume: runId })).to.deep.include({ result, agentsSpawned: 0 });
      rmSync(world.runFile('blobs'), { recursive: true });
      expect((await world.verify()).code).to.equal(1);
    });
  }

  it('counts the files that an agent had changed before it failed and was resumed', async () => {
    const world = createWorkflowWorld();
    const main = ({ agent }) => agent.detailed('write=half.txt fail=auth:1');
    const { runId } = await world.play(main);
    const { result } = await world.play(main, { resume: runId });
    expect(result).to.deep.include({ changed: ['half.txt'], notices: [], tools: [] });
  });

  it('does not say that nothing changed where there is no repository to ask', async () => {
    const world = createWorkflowWorld({ git: false });
    const { result } = await world.play(({ agent }) => agent.detailed('write=a.txt'));
    expect(result).to.have.property('value');
    expect(result).not.to.have.property('changed');
  });
});
