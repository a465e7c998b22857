import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { NO_SESSION, standInReleases } from '../support/stand-in-releases.js';
import { createAcmeProject, createConfiguredProject, HISTORY_ARGS } from './project-412e9f3.js';
import { expectAsReleased, restoreRun, sample, sampleJson } from './samples.js';

describe('what 412e9f3 stored', () => {
  for (const [run, status, env] of [
    ['finished', 'succeeded'],
    ['waiting', 'waiting'],
    ['scripted', 'waiting', { HARN_MOCK: '1' }],
  ]) {
    it(`the ${run} run opens with its logs and proof, and goes on without paying again`, async () => {
      const world = restoreRun('412e9f3/runs', run);
      const { runId, workflow, printed } = world;
      expectAsReleased(await workflow('show', runId), printed);
      expectAsReleased(await workflow('logs', runId, '1'), sampleJson('412e9f3/runs', `${run}.logs.json`));
      expectAsReleased(await workflow('proof', runId), sampleJson('412e9f3/runs', run, 'proof.json'));
      expect(await workflow('verify', runId)).to.include({ valid: true, status, logs: 'checked' });
      // The finished run's approval names a commit that this copy lacks.
      if (run === 'finished') return;
      const { json } = await world.harn(['workflow', 'approve', runId, '--resume', '--json'], { env });
      expect(json.run).to.include({
        agentsSpawned: 0,
        agentsCached: 1,
        status: env ? 'waiting' : 'succeeded',
      });
    });
  }

  it('a config with every key applies, and no key is unknown', async () => {
    const world = createConfiguredProject();
    const { json, stderr } = await world.harn(['doctor', '--json']);
    const check = (wanted) => json.checks.find(({ name }) => name === wanted);
    expect({ stderr, config: check('config').severity }).to.eql({ stderr: '', config: 'ok' });
    expect(check('plugins').detail).to.match(/Not enabled: .*echo,/);
    expect(check('codex.binary').detail).to.include('1.2.3');
    const { json: run } = await world.harn(['workflow', 'run', 'flow.mjs', '--json']);
    const proof = JSON.parse(world.read(run.proofPath));
    expect([proof.agents[0].adapter, proof.billingMode]).to.eql(['echo-two', 'subscription']);
  });

  it("a rehearsal's record is read whole, as that of another executable", async () => {
    const world = createAcmeProject();
    world.write('.harnery/adapters/rehearsals/acme.json', world.read(sample('412e9f3/rehearsal.json')));
    const { observations, observedAt, recordDigest } = sampleJson('412e9f3/rehearsal.json');
    expectAsReleased((await world.harn(['adapter', 'attestations', '--json'])).json.rehearsals, [
      { adapter: 'acme', reason: 'binary_changed', observations, observedAt, recordDigest },
    ]);
  });

  it('the parts of a history merge, and a saved history spares every rehearsal', async () => {
    const { world, publish, started } = await standInReleases();
    const { harnVersion: _, ...whole } = sampleJson('412e9f3/history/whole.json');
    const parts = [1, 2].map((part) => sample(`412e9f3/history/part-${part}.json`));
    expectAsReleased((await world.harn(['adapter', 'history', '--merge', ...parts, '--json'])).json, whole);

    // The folder's name is a digest of the machine and harn's version, so one run has to tell it.
    publish('1.0.0');
    await world.harn(HISTORY_ARGS);
    const only = (folder) => join(folder, readdirSync(folder)[0]);
    const saved = only(join(world.home, '.cache/harn/history/acme'));
    cpSync(only(sample('412e9f3/history/saved/acme')), saved, { recursive: true });
    publish('1.1.0', NO_SESSION);
    started();
    expectAsReleased((await world.harn(HISTORY_ARGS)).json, whole);
    expect(started()).to.eql([]);
  });
});
