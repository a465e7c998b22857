import { expect } from 'chai';
import { createWorkflowWorld } from '../support/workflows.js';

describe('workflow resume', () => {
  it('goes on with the stored script and new flags, and pays for no finished agent', async () => {
    const world = createWorkflowWorld();
    world.script(async ({ agent }) => [await agent('one'), await agent('two')]);
    expect((await world.flow('--max-agents', '1')).code).to.equal(1);
    const { json } = await world.harn(['workflow', 'resume', world.runId(), '--max-agents', '2', '--json']);
    expect(json).to.include({ status: 'succeeded', agentsCached: 1 });
    expect(world.prompts()).to.eql(['one', 'two']);
  });

  it('is suggested for a typo, as nothing that deletes is', async () => {
    const world = createWorkflowWorld();
    const hintFor = async (typed) => (await world.harn([...typed.split(' '), '--json'])).json.error.hint;
    expect(await hintFor('workflow resum')).to.equal('Did you mean "harn workflow resume"?');
    for (const typed of ['workflow prone', 'reset', 'plugins uninstal', 'init --remote'])
      expect(await hintFor(typed), typed).to.match(/^See: /);
  });
});
