import { expect } from 'chai';
import fc from 'fast-check';
import { createChunkRedactor, keepSecret } from '../../../src/base/text/secrets.ts';

describe('a billing key', () => {
  it('is redacted in a stream, wherever its chunks are cut', () => {
    keepSecret(['sécret-of-a-stream']);
    const pieces = fc.array(fc.constantFrom('sécret-of-a-stream', 'sécret-', 'a', '\n'));
    fc.assert(
      fc.property(pieces, fc.integer({ min: 1, max: 30 }), (parts, size) => {
        const [bytes, redactor, out] = [Buffer.from(parts.join('')), createChunkRedactor(), []];
        for (let at = 0; at < bytes.length; at += size) out.push(redactor.add(bytes.subarray(at, at + size)));
        const whole = Buffer.concat([...out, redactor.rest()]).toString();
        expect(whole).to.equal(parts.join('').replaceAll('sécret-of-a-stream', '[redacted]'));
      }),
      { seed: 6, numRuns: 200 },
    );
  });
});
