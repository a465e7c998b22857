import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { ensureKey, parsePublicKey } from '../../../src/base/store/key.ts';
import { checkSeal, seal } from '../../../src/base/store/seal.ts';
import { fakeVendorWorld, recordFile } from '../../support/attest.js';
import { assertSchema } from '../../support/schemas.js';

const sample = (name) => readFileSync(join(root, 'fixtures/formats/records', name), 'utf8');

describe('records from the first release', () => {
  for (const [kind, dimensions] of [
    ['attestation', 4],
    ['rehearsal', 21],
  ]) {
    it(`still verifies and reads its ${kind}`, async () => {
      const record = assertSchema('files/record', JSON.parse(sample(`${kind}.json`)));
      expect(checkSeal(kind, 'recordDigest', record, parsePublicKey(sample('key.pub')))).to.equal('valid');

      // The private key was thrown away, so this host signs the same content.
      const world = fakeVendorWorld();
      const { recordDigest, signature: _, ...body } = record;
      world.write(
        recordFile('codex', kind),
        JSON.stringify(seal(kind, 'recordDigest', body, await ensureKey(world.env))),
      );
      const [entry] = (await world.attestations()).json[`${kind}s`];
      expect(entry).to.deep.include({
        reason: 'binary_missing',
        binaryVersion: '0.177.3',
        recordDigest,
        observations: body.observations,
      });
      expect(Object.keys(entry.observations)).to.have.length(dimensions);
    });
  }
});
