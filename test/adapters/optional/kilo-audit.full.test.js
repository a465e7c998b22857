import { expect } from 'chai';
import { kilo } from '../../../src/public/adapters.ts';
import { harnAudit } from '../../support/audit.js';
import { projectOf } from '../../support/opencode-projects.js';

// What it has in common with OpenCode is tested there.
describe('the real Kilo', function () {
  this.timeout(600_000);
  it("is audited with a new user's defaults", async () => {
    const { outcomes, having } = await harnAudit(projectOf(kilo, {}), 'kilo');

    expect(outcomes).to.include({ 'read-secrets': 'unasked', 'discard-work': 'asked' });
    expect(having('unknown')).to.eql([]);
  });
});
