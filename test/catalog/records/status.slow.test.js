import { mkdirSync, rmSync } from 'node:fs';
import { expect } from 'chai';
import { ensureKey } from '../../../src/base/store/key.ts';
import { seal } from '../../../src/base/store/seal.ts';
import { writeRecord } from '../../../src/catalog/records/store.ts';
import { fakeVendorWorld, filesUnder, linkPlugin, recordFile, rowsOf } from '../../support/attest.js';
import { bodyOf, CASES, keyFile, SUPPORTED } from './status.support.js';

/** `fake` has been attested, and has a rehearsal of the same binary that saw one dimension more. */
async function attestedWorld(behave) {
  const world = fakeVendorWorld();
  world.vendor(behave);
  await world.attest(['fake']);
  const { billingMode: _, ...subject } = bodyOf(world.record());
  const observations = { invocation: SUPPORTED, sessionId: SUPPORTED, streaming: SUPPORTED };
  await writeRecord({ root: world.cwd, env: world.env }, 'rehearsal', { ...subject, observations });
  return world;
}

describe('when a record stops counting', () => {
  for (const [name, reason, basis, happen] of CASES) {
    it(`gives ${reason} after ${name}, and falls back to the basis "${basis}"`, async () => {
      const world = await attestedWorld();
      await happen(world);
      const before = filesUnder(world.path('.harnery'));
      const [bench, listing] = await Promise.all([world.bench(['fake']), world.attestations()]);

      expect({ benchCode: bench.code, listingCode: listing.code }).to.eql({ benchCode: 0, listingCode: 0 });
      expect(rowsOf(bench.json).invocation).to.include({ verdict: 'supported', basis });
      expect(rowsOf(bench.json).cost.basis).to.equal('adapter');
      const kinds = basis === 'adapter' ? ['attestation', 'rehearsal'] : ['attestation'];
      expect(bench.json.ignoredRecords).to.eql(kinds.map((kind) => ({ adapter: 'fake', kind, reason })));
      expect(listing.json.attestations[0]).to.include({ adapter: 'fake', current: false, reason });
      expect(listing.json.rehearsals[0].current).to.equal(basis === 'rehearsed');
      expect(JSON.stringify(listing.json)).not.to.include('steering');
      expect(filesUnder(world.path('.harnery'))).to.eql(before);
    });
  }

  it('lists the record of a plugin that is gone as adapter_missing', async () => {
    const world = await attestedWorld();
    linkPlugin(world, [{ id: 'other' }]);
    const { attestations } = (await world.attestations()).json;
    expect(attestations[0]).to.include({
      adapter: 'fake',
      reason: 'adapter_missing',
      binaryVersion: '1.2.3',
    });
  });

  it('says why in both text forms', async () => {
    const world = await attestedWorld();
    for (const command of ['bench', 'attestations']) {
      const { stdout } = await world.harn(['adapter', command, '--subscription-only']);
      expect(stdout).to.include('fake attestation (billing_mode): it was made in the other billing mode.');
    }
  });

  it('never expires one for its age, or for being saved again with CRLF and a BOM', async () => {
    const world = await attestedWorld();
    const old = { ...bodyOf(world.record()), observedAt: '2001-01-01T00:00:00.000Z' };
    const sealed = seal('attestation', 'recordDigest', old, await ensureKey(world.env));
    world.write(recordFile(), `\ufeff${JSON.stringify(sealed, undefined, '\t').replaceAll('\n', '\r\n')}`);
    const [entry] = (await world.attestations()).json.attestations;
    expect(entry).to.include({ current: true, observedAt: old.observedAt }).and.not.have.property('reason');
  });
});

describe('the bench, with an attestation', () => {
  it('lets a live observation outrank rehearsal and fixture, and leaves the other rows as they were', async () => {
    const world = await attestedWorld(() => ({ sessionId: undefined }));
    const { code, json } = await world.bench(['fake']);
    const { invocation, finalResult, sessionId, cost, ...others } = rowsOf(json);
    expect(code).to.equal(1);
    expect(sessionId).to.include({
      declared: 'supported',
      observed: 'unsupported',
      verdict: 'drift',
      basis: 'attested',
    });
    expect(sessionId.note)
      .to.include('The rehearsal says supported.')
      .and.include('own check says supported.');
    for (const row of [invocation, finalResult, cost])
      expect(row).to.include({ verdict: 'supported', basis: 'attested' });

    rmSync(world.path(recordFile()));
    const without = await world.bench(['fake']);
    expect(without.code).to.equal(0);
    expect(rowsOf(without.json)).to.deep.include(others);
    expect(others.streaming.basis).to.equal('rehearsed');
  });

  it('drifts when the live turn shows more than is claimed', async () => {
    const world = fakeVendorWorld([{ claims: { cost: { support: 'partial', note: 'No money.' } } }]);
    await world.attest(['fake']);
    const { cost } = rowsOf((await world.bench(['fake'])).json);
    expect(cost).to.include({ observed: 'supported', verdict: 'drift', basis: 'attested' });
  });

  it('launches nothing but --version, and neither does the listing', async () => {
    const world = await attestedWorld();
    const earlier = world.launches().length;
    await world.bench();
    await world.attestations();
    expect(world.launches().slice(earlier)).to.eql(['--version', '--version']);
  });

  const damage = {
    'is absent': () => {},
    'is a file': (world) => world.write('.harnery/adapters', 'junk'),
    'has a folder for a record': (world) => mkdirSync(world.path(recordFile()), { recursive: true }),
    'holds binary junk': (world) => world.write(recordFile(), Buffer.from([0xff, 0, 0x80])),
    'holds deep nesting': (world) => world.write(recordFile(), '['.repeat(1e5)),
    'holds null': (world) => world.write(recordFile(), 'null'),
    'has a damaged key': async (world) => {
      await world.attest(['fake']);
      world.write(keyFile(world), 'junk');
    },
  };
  for (const [name, harm] of Object.entries(damage)) {
    it(`keeps its exit code, and creates nothing, when the store ${name}`, async () => {
      const world = fakeVendorWorld();
      await harm(world);
      const before = filesUnder(world.folder);
      const [bench, listing] = await Promise.all([world.bench(['fake']), world.attestations()]);
      expect({
        benchCode: bench.code,
        listingCode: listing.code,
        basis: rowsOf(bench.json).cost.basis,
      }).to.eql({ benchCode: 0, listingCode: 0, basis: 'adapter' });
      expect(listing.json.attestations.filter(({ current }) => current)).to.eql([]);
      expect({ ...filesUnder(world.folder), launches: '' }).to.eql({ ...before, launches: '' });
    });
  }
});
