import { expect } from 'chai';
import { createWorkflowWorld } from '../support/workflows.js';

describe('workflow budgets', () => {
  it('runs, resumes and verifies 10,000 agents', async function () {
    this.timeout(900_000);
    const world = createWorkflowWorld();
    world.program('fake-vendor', `#!/bin/sh\necho '{"outcome":{"text":"'$$'"}}'`);
    world.script(({ agent, pipeline }) => pipeline(Array(10_000).fill('same'), (prompt) => agent(prompt)));
    const first = await world.flow('--max-agents', '10000');
    expect(first.json).to.include({ status: 'succeeded', agentsSpawned: 10_000 });
    const resumed = await world.flow('--resume', world.runId());
    expect(resumed.json).to.deep.include({ agentsCached: 10_000, result: first.json.result });
    expect((await world.verify()).code).to.equal(0);
  });
});
