import { expect } from 'chai';
import { strictSchema } from '../../src/adapters/codex/schema/strict-schema.ts';
import { versionIn } from '../../src/turn/binary/binary.ts';
import { compileSchema } from '../../src/turn/options/output-schema.ts';

describe('a generated schema', () => {
  it('is refused with the name of a file that it refers to', () => {
    const schema = { type: 'object', properties: { a: { $ref: 'common.json#/$defs/A' } } };
    expect(() => compileSchema(schema)).to.throw('refers to another file, common.json');
  });

  const nested = (levels) =>
    levels ? { type: 'object', properties: { a: nested(levels - 1) } } : { type: 'string' };
  for (const [words, properties] of [
    ['a value of any type, at #/properties/a', { a: {} }],
    ['a value of any type, at #/properties/a/items', { a: { type: 'array' } }],
    ['keys are not listed, at #/properties/a', { a: { type: 'object' } }],
    ['more than 10 levels', { a: nested(10) }],
    ['1000 enum values', { a: { enum: [...Array(1001).keys()] } }],
  ]) {
    it(`is refused for Codex with ${words}`, () => {
      expect(strictSchema({ type: 'object', properties }).refusal).to.include(words);
    });
  }
});

describe('ordinary input', () => {
  for (const text of [
    'Warning: Node 18.20.1 is no longer supported\n2.1.358 (Claude Code)',
    '(node:12) [DEP0040] DeprecationWarning: punycode 2.3 is going away\ncodex-cli 2.1.358',
    'Could not read /home/a/.config/tool-1.2/settings, so the defaults apply\nv2.1.358',
    'Some Agent CLI 2.1.358.\nRun update to get 2.2.0',
  ]) {
    it(`has its version read from ${JSON.stringify(text.slice(0, 30))}`, () =>
      expect(versionIn(text)).to.equal('2.1.358'));
  }
});
