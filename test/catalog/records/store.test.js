import { lstatSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { digestOf } from '../../../src/base/store/digest.ts';
import { readRecord, recordPath, writeRecord } from '../../../src/catalog/records/store.ts';
import { recordFile } from '../../support/attest.js';
import { createWorld } from '../../support/world.js';

const body = (binaryVersion, adapter = 'fake') => ({
  adapter,
  binaryVersion,
  binaryFingerprint: digestOf(1),
  profileDigest: digestOf(2),
  adapterDigest: digestOf(3),
  billingMode: 'any',
  observations: { cost: { observed: 'partial', graded: true, note: 'é 漢 🙂' } },
});

function setUp() {
  const world = createWorld();
  return { world, place: { root: world.cwd, env: world.env } };
}

describe('the record store', () => {
  it('reads a record back as written, and replaces it with a new one', async () => {
    const { place } = setUp();
    expect(await readRecord(place, 'attestation', 'fake')).to.equal(undefined);
    for (const version of ['1.0', '2.0']) {
      const record = await writeRecord(place, 'attestation', body(version));
      expect(record).to.deep.include(body(version));
      expect(await readRecord(place, 'attestation', 'fake')).to.eql({ record });
    }
    expect(await readRecord(place, 'rehearsal', 'fake')).to.equal(undefined);
  });

  it('shows only whole, valid records while eight processes write, from before there is a key', async () => {
    const { world, place } = setUp();
    const source = `import { writeRecord } from '${new URL('../../../src/catalog/records/store.ts', import.meta.url)}';
      const place = { root: process.cwd(), env: process.env };
      for (let round = 0; round < 10; round++) await writeRecord(place, 'attestation', JSON.parse(process.argv[1]));`;
    const versions = [1, 2, 3, 4, 5, 6, 7, 8].map(String);
    let ends;
    const writers = Promise.all(
      versions.map((version) =>
        world.run(process.execPath, [
          '--import',
          import.meta.resolve('tsx'),
          '--input-type=module',
          '-e',
          source,
          JSON.stringify(body(version)),
        ]),
      ),
    ).then((results) => {
      ends = results;
    });
    while (!ends) expect((await readRecord(place, 'attestation', 'fake'))?.reason).to.equal(undefined);
    await writers;
    expect(ends.map(({ code, stderr }) => ({ code, stderr }))).to.eql(
      versions.map(() => ({ code: 0, stderr: '' })),
    );
    expect((await readRecord(place, 'attestation', 'fake')).record.binaryVersion).to.be.oneOf(versions);
    expect(readdirSync(world.path(dirname(recordFile())))).to.eql(['fake.json']);
  });

  it('refuses every id that could name a file outside the folder', async () => {
    const { world, place } = setUp();
    for (const id of ['../x', '..', '/etc/x', 'a/b', 'a\\b', '', '.', 'a\0', 'a\n', 'A', 'x'.repeat(300)]) {
      const error = await writeRecord(place, 'attestation', body('1', id)).catch((thrown) => thrown);
      expect(error.code, id).to.equal('usage');
    }
    expect(readdirSync(world.cwd)).to.eql(['.git']);

    const ids = fc.string({ unit: fc.constantFrom(...'ab-./\\\n\0 ~%') });
    const staysInside = (id) => {
      try {
        return dirname(recordPath('/root', 'rehearsal', id)) === '/root/.harnery/adapters/rehearsals';
      } catch (error) {
        return error.code === 'usage';
      }
    };
    fc.assert(fc.property(ids, staysInside), { seed: 1, numRuns: 1000 });
  });

  it("replaces a link in the record's place, and leaves its target alone", async () => {
    const { world, place } = setUp();
    mkdirSync(world.path(dirname(recordFile())), { recursive: true });
    symlinkSync(world.write('precious', 'mine'), world.path(recordFile()));
    await writeRecord(place, 'attestation', body('1'));
    expect({ precious: world.read('precious'), isFile: lstatSync(world.path(recordFile())).isFile() }).to.eql(
      { precious: 'mine', isFile: true },
    );
  });
});
