import { expect } from 'chai';
import { restoreRun } from './samples.js';

describe("the first release's runs", () => {
  for (const [name, run] of [
    ['stopped-runs', 'killed'],
    ['stopped-runs', 'interrupted'],
    ['resume-keys', 'run'],
  ]) {
    it(`${name}/${run} takes no approval, verifies as before, and is pruned`, async () => {
      const { workflow, runId, printed } = restoreRun(name, run);
      expect((await workflow('approve', runId)).error.code).to.equal('not_waiting');
      const { valid, problems } = await workflow('verify', runId);
      expect({ valid, problems: problems.map(({ code }) => code) }).to.eql(
        run === 'killed' ? { valid: false, problems: ['no_proof'] } : { valid: true, problems: [] },
      );
      expect((await workflow('prune', '--all', '--branches')).runs).to.eql([
        { runId, status: printed.status, removed: true },
      ]);
      expect((await workflow('list')).runs).to.eql([]);
    });
  }
});
