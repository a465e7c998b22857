import { cpSync } from 'node:fs';
import { expect } from 'chai';
import { createSampleWorld, expectAsReleased, linesOf, sample, sampleJson } from './samples.js';

describe("the first release's proof", () => {
  const runs = {
    'workflow-run': 'succeeded',
    'resume-keys/run': 'succeeded',
    'stopped-runs/interrupted': 'interrupted',
  };
  for (const [folder, status] of Object.entries(runs)) {
    it(`in ${folder} verifies, and is printed whole`, async () => {
      const world = createSampleWorld();
      const proof = sampleJson(folder, 'proof.json');
      cpSync(sample(folder), world.path('.harnery/workflows', proof.runId), { recursive: true });
      const workflow = async (command) =>
        (await world.harn(['workflow', command, proof.runId, '--json'])).json;
      expect(await workflow('verify')).to.deep.include({ valid: true, status, problems: [] });
      expectAsReleased(await workflow('proof'), proof);
    });
  }
});

describe("the first release's trace", () => {
  for (const [folder, passed] of Object.entries({ 'gate-trace': false, 'gate-trace-passed': true })) {
    it(`in ${folder} verifies, and is shown whole`, async () => {
      const world = createSampleWorld();
      const gate = (command) =>
        world.harn(['gate', command, sample(folder), '--key', sample(folder, 'key.pub'), '--json']);
      const entries = linesOf(sample(folder, 'trace.jsonl')).map((line) => JSON.parse(line));
      expect((await gate('verify')).json).to.include({ valid: true, passed, revision: entries[0].revision });
      expectAsReleased((await gate('show')).json.entries, entries);
    });
  }
});
