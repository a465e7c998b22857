import { join } from 'node:path';
import { expect } from 'chai';
import { needsVendors } from '../../support/needs.js';
import { createWorld } from '../../support/world.js';

const NOTHING = { ok: true, broken: [], changes: [], lost: false, verdicts: [], appeared: [], vanished: [] };

describe('harn adapter diff', () => {
  describe('on the real Codex', function () {
    this.timeout(600_000).slow(120_000);
    const codexOf = (set) => join(needsVendors(set), 'codex');
    const harn = async (...args) => (await createWorld().harn(['adapter', ...args, '--json'])).json;

    it('reports nothing between a build and itself, over every scenario', async () => {
      const pinned = codexOf('vendors');
      const report = await harn('diff', 'codex', '--from', pinned, '--to', pinned);
      expect(report).to.deep.include(NOTHING);
      expect({ fromOutcome: report.from.outcome, toOutcome: report.to.outcome }).to.eql({
        fromOutcome: 'observed',
        toOutcome: 'observed',
      });
    });
  });
});
