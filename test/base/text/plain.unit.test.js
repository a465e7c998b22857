import { expect } from 'chai';
import { spelledOut } from '../../../src/base/text/plain.ts';

describe('spelledOut', () => {
  it('writes blank letters, variation selectors and line separators as codes', () => {
    expect(spelledOut('a\u3164b\u{e0101}\ufe0fc\u2028d\u200b⚠\ufe0f\ufe0f')).to.equal(
      'a\\u{3164}b\\u{e0101}\\u{fe0f}c\\u{2028}d\\u{200b}⚠\ufe0f\\u{fe0f}',
    );
  });

  it('leaves what can be seen', () => {
    const text = 'e\u0301\t宽 ⚠\ufe0f 🙂\n';
    expect(spelledOut(text)).to.equal(text);
  });
});
