import { rmSync } from 'node:fs';
import { expect } from 'chai';
import { commit } from '../support/repositories.js';
import { createWorkflowWorld } from '../support/workflows.js';
import { HARN } from '../support/world.js';

describe('after kill -9', () => {
  it('at any entry, with checks and worktrees under way, the run finishes and repeats nothing', async function () {
    this.timeout(600_000);
    const world = createWorkflowWorld();
    commit(world);
    // Dies as the journal reaches a length, so the moment is the same on every machine.
    world.script(`import fs from 'node:fs';
      import { syncBuiltinESMExports } from 'node:module';
      const write = fs.writeFileSync;
      let left = Number(process.env.ENTRIES);
      fs.writeFileSync = (file, data, ...rest) => {
        write(file, data, ...rest);
        if (String(data).includes('"seq":') && --left === 0) process.kill(process.pid, 'SIGKILL');
      };
      syncBuiltinESMExports();
      export default async ({ agent, check }) => {
        const { branch } = await agent.detailed('write=made.txt', { isolation: 'worktree' });
        const { output } = await check('cat made.txt; echo $$', { rev: branch });
        return agent(output);
      };`);
    let entries = 1;
    for (; ; entries++) {
      rmSync(world.path('.harnery'), { recursive: true, force: true });
      const { signal } = await world.run(process.execPath, [HARN, 'workflow', 'run', world.scriptPath], {
        env: { ENTRIES: String(entries) },
      });
      if (!signal) break;
      const finished = world.entries('attempt_ended').length;
      const { json } = await world.flow('--resume', world.runId());
      const outcome = { status: json.status, cached: json.agentsCached, spawned: json.agentsSpawned };
      expect(outcome, `entry ${entries}`).to.eql({
        status: 'succeeded',
        cached: finished,
        spawned: 2 - finished,
      });
      expect(world.git('worktree', 'list').split('\n')).to.have.length(1);
    }
    expect(entries).to.be.above(15);
  });
});
