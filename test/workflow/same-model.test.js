import { expect } from 'chai';
import { restoreRun } from '../released/samples.js';
import { mock } from '../support/mock.js';
import { createWorkflowWorld } from '../support/workflows.js';
import { HARN } from '../support/world.js';

describe('a run keeps its kind of model', () => {
  for (const [run, env, words, start] of [
    ['scripted', {}, 'ran under harn mock', 'use: harn mock --script <file> -- harn workflow '],
    ['waiting', { HARN_MOCK: '1' }, 'ran with a real model', 'use: harn workflow '],
  ]) {
    it(`refuses each way to go on with a stored run that ${words}, and changes nothing`, async () => {
      const world = restoreRun('412e9f3/runs', run);
      const { runId } = world;
      const before = world.entries();
      for (const args of [
        ['run', 'flow.mjs', '--resume', runId],
        ['resume', runId],
        ['approve', runId, '--resume'],
        ['approve', runId],
        ['reject', runId, '--resume'],
      ]) {
        const { code, json } = await world.harn(['workflow', ...args, '--json'], { env });
        expect(code).to.equal(2);
        expect(json.error.message).to.include(words);
        expect(json.error.hint).to.include(start);
      }
      expect(world.entries()).to.eql(before);
    });
  }

  it('names the mock and its script in each hint', async () => {
    const world = createWorkflowWorld();
    world.script(({ approve }) => approve({ label: 'go', show: '' }));
    const underMock = (...args) =>
      mock(world, [{ steps: [{ say: 'Hi' }] }], ['node', HARN, 'workflow', ...args]);
    const prefix = `harn mock --script ${world.folder}/model.yaml -- harn workflow`;
    expect((await underMock('run', world.scriptPath)).stdout).to.include(`${prefix} approve`);
    const runId = world.runId();
    expect((await world.harn(['workflow', 'show', runId])).stdout).to.include(`${prefix} reject`);
    expect((await underMock('approve', runId)).stdout).to.include(`${prefix} run`);
    expect((await world.harn(['workflow', 'approve', runId])).stderr).to.include(`${prefix} run`);
    const refusal = await world.play(() => 1, { resume: runId }).catch((error) => error);
    expect(refusal.hint).to.include(`${prefix} resume ${runId}`);
  });
});
