import { expect } from 'chai';
import { expectAsReleased, restoreRun, sampleJson } from './samples.js';

for (const [run, status] of Object.entries({ killed: 'abandoned', interrupted: 'interrupted' })) {
  describe(`the first release's ${run} run`, () => {
    it('is listed and shown as it was', async () => {
      const world = restoreRun('stopped-runs', run);
      const shown = await world.workflow('show', world.runId);
      expect(shown.status).to.equal(status);
      expectAsReleased(shown, world.printed);
      expectAsReleased(await world.workflow('list'), sampleJson('stopped-runs', `${run}.list.json`));
    });

    it('resumes, and runs only what had not finished', async () => {
      const world = restoreRun('stopped-runs', run);
      const report = await world.resume();
      expect(world.prompts()).to.eql(['slow', 'last']);
      expect(report).to.include({ status: 'succeeded', agentsCached: 2, agentsSpawned: 2, costUsd: 1 });
      // The sample's vendor answers with its session id.
      const [first, quick] = world.printed.agents;
      expect(report.result).to.include({ first: first.sessionId, quick: quick.sessionId });
      const [started, resumed] = world.entries().filter(({ settings }) => settings);
      expectAsReleased(resumed.settings, started.settings);
      expect(await world.workflow('verify', world.runId)).to.include({ valid: true, status: 'succeeded' });
    });
  });
}
