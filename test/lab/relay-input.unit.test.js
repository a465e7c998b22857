import { Ajv } from 'ajv';
import { expect } from 'chai';
import { inputFor } from '../../src/lab/testbed/relay-input.ts';

const FIELDS = [
  { type: 'string', minLength: 12 },
  { type: 'string', maxLength: 3 },
  { type: ['null', 'integer'], exclusiveMinimum: 4 },
  { type: 'number', maximum: 0 },
  { type: 'boolean' },
  { enum: ['open', 'closed'] },
  { type: 'array', minItems: 2, items: { type: 'integer' } },
  { anyOf: [{ type: 'integer' }, { type: 'null' }], default: null },
  { $ref: '#/definitions/note' },
];

describe('the input that harn makes up for an MCP tool', () => {
  for (const field of FIELDS)
    it(`fits ${JSON.stringify(field)}`, () => {
      const note = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
      const schema = { type: 'object', properties: { field }, required: ['field'], definitions: { note } };
      expect(new Ajv({ strict: false }).validate(schema, inputFor(schema))).to.equal(true);
    });
});
