import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'chai';
import fc from 'fast-check';
import { digestOf } from '../../../src/base/store/digest.ts';
import { ensureKey, parsePublicKey } from '../../../src/base/store/key.ts';
import { checkSeal, seal } from '../../../src/base/store/seal.ts';
import { parseSealed } from '../../../src/base/store/sealed-file.ts';
import { createWorld } from '../../support/world.js';

const RUNS = process.env.FUZZ_RUNS ? { numRuns: Number(process.env.FUZZ_RUNS) } : { numRuns: 1500, seed: 7 };
const BODY = { schemaVersion: 1, name: 'é', counts: [1, 2.5], nested: { ok: true } };
const newKey = () => ensureKey(createWorld({ git: false }).env);

describe('sealing', () => {
  it('verifies with the printed public key, and with no other key or purpose', async () => {
    const key = await newKey();
    const sealed = seal('record', 'digest', BODY, key);
    const checks = [
      ['record', parsePublicKey(key.text)],
      ['record', await newKey()],
      ['record', undefined],
      ['proof', key],
    ];
    expect(checks.map(([purpose, by]) => checkSeal(purpose, 'digest', sealed, by))).to.eql([
      'valid',
      'foreign_key',
      'foreign_key',
      'tampered',
    ]);
  });

  it('is not restored by recomputing the digest, or by signing with another key under our id', async () => {
    const key = await newKey();
    const edited = { ...BODY, name: 'other' };
    const recomputed = { ...seal('record', 'digest', BODY, key), ...edited, digest: digestOf(edited) };
    const forged = seal('record', 'digest', edited, { ...(await newKey()), keyId: key.keyId });
    for (const file of [recomputed, forged])
      expect(checkSeal('record', 'digest', file, key)).to.equal('tampered');
  });

  it('verifies no edit to the text that changes what it says', async () => {
    const key = await newKey();
    const sealed = seal('record', 'digest', BODY, key);
    const text = JSON.stringify(sealed, undefined, 1);
    const inserted = fc.oneof(
      fc.string({ maxLength: 2 }),
      fc.constantFrom('"name":"x",', '"__proto__":{},', '"new":null,', '='),
    );
    const property = fc.property(fc.nat(text.length), fc.nat(3), inserted, (at, removed, added) => {
      let parsed;
      try {
        parsed = parseSealed(text.slice(0, at) + added + text.slice(at + removed));
      } catch (error) {
        return error instanceof SyntaxError;
      }
      return (checkSeal('record', 'digest', parsed, key) === 'valid') === isDeepStrictEqual(parsed, sealed);
    });
    fc.assert(property, RUNS);
    expect(() => parseSealed(text.replace('{', '{"name":"shown first",'))).to.throw('repeated');
  });

  it('makes one private key, also when eight processes race for it', async () => {
    const world = createWorld({ git: false });
    const runs = await Promise.all(Array.from({ length: 8 }, () => world.harn(['key', '--json'])));
    expect(new Set(runs.map(({ json }) => json.publicKey)).size).to.equal(1);
    expect(runs[0].json.publicKey).to.match(/^ed25519:/);
    expect(statSync(join(world.home, '.local/share/harn/signing-key.pem')).mode & 0o777).to.equal(0o600);
  });

  it('names a damaged key file, and leaves it as it is', async () => {
    const world = createWorld({ git: false });
    const path = world.write(join(world.home, '.local/share/harn/signing-key.pem'), 'damaged');
    const { code, json } = await world.harn(['key', '--json']);
    expect({ code, errorMessage: json.error.message, content: world.read(path) }).to.eql({
      code: 2,
      errorMessage: `${path} is not an Ed25519 private key.`,
      content: 'damaged',
    });
  });
});
