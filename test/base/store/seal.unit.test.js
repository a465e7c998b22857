import { expect } from 'chai';
import { canonicalJson } from '../../../src/base/store/digest.ts';

describe('sealing', () => {
  it('digests canonical JSON: sorted keys, shortest numbers, no space', () => {
    expect(canonicalJson({ b: [1e21, 0.5], é: null, a: '\n', left: undefined })).to.equal(
      '{"a":"\\n","b":[1e+21,0.5],"é":null}',
    );
  });
});
