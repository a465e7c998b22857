import { createHash, sign } from 'node:crypto';
import { cpSync, statSync, symlinkSync } from 'node:fs';
import canonicalize from 'canonicalize';
import { expect } from 'chai';
import { createSampleWorld, expectAsReleased, listPlugin, sample, sampleJson, sampleKey } from './samples.js';

const RECORD_PATH = '.harnery/adapters/rehearsals/acme.json';
const record = sampleJson('scaffolded-plugin/record.json');

function createPluginWorld() {
  const world = createSampleWorld();
  const folder = world.path('harn-adapter-acme');
  const binary = world.path(folder, 'stand-in.js');
  cpSync(sample('scaffolded-plugin/harn-adapter-acme'), folder, { recursive: true });
  listPlugin(world, 'harn-adapter-acme', folder);
  symlinkSync(binary, world.path(world.bin, 'acme'));
  return { ...world, binary, adapter: (...args) => world.harn(['adapter', ...args, '--json']) };
}

const verdictsOf = (rows) =>
  Object.fromEntries(
    rows.map(({ dimension, declared, observed, verdict, basis }) => [
      dimension,
      { declared, observed, verdict, basis },
    ]),
  );

/** Every row of the first release is as it was, and a later dimension has no claim, and a verdict only if rehearsed. */
function expectMatrix({ results, drift, skipped, pluginProblems }, file) {
  const released = sampleJson('scaffolded-plugin', file);
  const rows = verdictsOf(released.results);
  expect(verdictsOf(results.filter(({ dimension }) => dimension in rows))).to.eql(rows);
  for (const { dimension, declared, observed, verdict, basis } of results) {
    if (dimension in rows) continue;
    expect({ declared, verdict }, dimension).to.eql({
      declared: 'unknown',
      verdict: basis === 'rehearsed' ? observed : 'unknown',
    });
  }
  expect({ drift, skipped, pluginProblems }).to.eql({
    drift: released.drift,
    skipped: false,
    pluginProblems: [],
  });
}

const digestOf = (value) => `sha256:${createHash('sha256').update(canonicalize(value)).digest('hex')}`;

/** The sample record with another fingerprint, sealed as the first release did it and with none of harn's code. */
function recordWith(binaryFingerprint) {
  const { recordDigest: _, signature, ...body } = { ...record, binaryFingerprint };
  const recordDigest = digestOf(body);
  const value = sign(null, Buffer.from(`harn:rehearsal:${recordDigest}`), sampleKey).toString('base64url');
  return { ...body, recordDigest, signature: { ...signature, value } };
}

describe('a plugin that the first release scaffolded', () => {
  it('benches as it did, with a contract row that awaits a rehearsal', async () => {
    const { code, json } = await createPluginWorld().adapter('bench', 'acme');
    expectMatrix(json, 'bench-before.json');
    expect({ code, contract: verdictsOf(json.results).contract.verdict }).to.eql({
      code: 1,
      contract: 'drift',
    });
  });

  it('rehearses as it did, which clears that row and records the same digests', async () => {
    const world = createPluginWorld();
    const { code, json } = await world.adapter('rehearse', 'acme');
    expectMatrix(json, 'rehearse.json');
    expect({ code, contract: verdictsOf(json.results).contract.verdict }).to.eql({
      code: 0,
      contract: 'supported',
    });
    const { profileDigest, adapterDigest, binaryVersion } = record;
    expect(JSON.parse(world.read(RECORD_PATH))).to.include({ profileDigest, adapterDigest, binaryVersion });
    expectMatrix((await world.adapter('bench', 'acme')).json, 'bench-after.json');
  });

  it('has its stored record read whole, as that of another executable', async () => {
    const world = createPluginWorld();
    world.write(RECORD_PATH, world.read(sample('scaffolded-plugin/record.json')));
    const { observations, observedAt, recordDigest } = record;
    expectAsReleased((await world.adapter('attestations')).json.rehearsals, [
      { adapter: 'acme', current: false, reason: 'binary_changed', observations, observedAt, recordDigest },
    ]);
  });

  // A fingerprint covers the executable's path and time of change, which a copy does not keep.
  it('is still cleared by that record where the executable is the same', async () => {
    expect(recordWith(record.binaryFingerprint)).to.eql(record);
    const world = createPluginWorld();
    const { size, mtimeMs } = statSync(world.binary);
    world.write(RECORD_PATH, JSON.stringify(recordWith(digestOf({ path: world.binary, size, mtimeMs }))));
    const { code, json } = await world.adapter('bench', 'acme');
    expect({ code, ignoredRecords: json.ignoredRecords }).to.eql({ code: 0, ignoredRecords: [] });
    expectMatrix(json, 'bench-after.json');
  });
});
