import { join } from 'node:path';
import { expect } from 'chai';
import { needsVendors } from '../../support/needs.js';
import { createWorld } from '../../support/world.js';

describe('harn adapter diff', () => {
  describe('on the real Codex', function () {
    this.timeout(600_000).slow(120_000);
    const codexOf = (set) => join(needsVendors(set), 'codex');
    const harn = async (...args) => (await createWorld().harn(['adapter', ...args, '--json'])).json;

    it('reports what changed from 0.144.6 to 0.177.3, as recordings of the two bear out', async () => {
      const [old, pinned] = [codexOf('vendors-old'), codexOf('vendors')];
      const report = await harn(
        'diff',
        'codex',
        '--from',
        old,
        '--to',
        pinned,
        '--dimension',
        'toolEvidence',
      );
      expect({
        fromBinaryVersion: report.from.binaryVersion,
        toBinaryVersion: report.to.binaryVersion,
      }).to.eql({ fromBinaryVersion: '0.144.6', toBinaryVersion: '0.177.3' });
      expect(report).to.deep.include({ lost: false, verdicts: [] });
      expect(report.appeared).to.deep.include.members([
        { event: 'rawResponse/completed' },
        { event: 'thread/tokenUsage/updated', field: 'params.tokenUsage.last.cacheWriteInputTokens' },
      ]);

      const recorded = async (binary) => JSON.stringify(await harn('record', 'codex', '--binary', binary));
      const [before, after] = await Promise.all([old, pinned].map(recorded));
      for (const name of ['"rawResponse/completed"', '"cacheWriteInputTokens"']) {
        expect({ before: before.includes(name), after: after.includes(name) }, name).to.eql({
          before: false,
          after: true,
        });
      }
    });
  });
});
