import { expect } from 'chai';
import * as z from 'zod';
import { HOOK_ARGUMENT } from '../../../src/catalog/registry/contribution.ts';
import { converse, helped } from '../../support/acp-agent.js';

const { text, flag, count, objectOf, listOf, maybe } = HOOK_ARGUMENT.helpers.fields;

describe('the helpers', () => {
  it('read a field of another type as absent, and mix with zod', () => {
    const reader = objectOf({
      name: text,
      done: flag,
      usage: objectOf({ tokens: count }),
      kind: maybe(z.enum(['a', 'b'])),
      notes: listOf(text),
      ids: listOf(z.number()),
    });
    expect(
      reader.parse({
        name: 1,
        done: false,
        usage: { tokens: -1 },
        kind: 'b',
        notes: ['', 2],
        ids: 'x',
        more: 1,
      }),
    ).to.eql({ name: undefined, done: false, usage: { tokens: undefined }, kind: 'b', notes: [''], ids: [] });
    expect(reader.parse(null)).to.equal(undefined);
  });

  it('show an ACP dialect the update that a message holds', () => {
    const seen = [];
    const dialect = () => ({ message: (_message, update) => void seen.push(update?.content.text) });
    converse(helped({ dialect })).open().text('Hello.').end();
    expect(seen).to.eql(['Hello.', undefined]);
  });
});
