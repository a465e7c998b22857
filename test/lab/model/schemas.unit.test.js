import { expect } from 'chai';
import { strictSchema } from '../../../src/adapters/codex/schema/strict-schema.ts';
import { fitSchema } from '../../../src/lab/mock/json-answer.ts';
import { WIRES } from '../../../src/lab/model/wire/index.ts';

const closed = (properties, more) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...more,
});
const holding = (a, more) => closed({ a }, more);
const TEXT = { type: 'string' };
const nested = (depth) => (depth === 0 ? TEXT : holding(nested(depth - 1)));

const BODIES = {
  'anthropic-messages': {
    answer: (schema) => ({ output_config: { format: { type: 'json_schema', schema } } }),
    tool: (input_schema, strict) => ({ tools: [{ name: 't', input_schema, strict }] }),
  },
  'openai-responses': {
    answer: (schema) => ({ text: { format: { name: 'f', schema, strict: true } } }),
    tool: (parameters, strict) => ({ tools: [{ type: 'function', name: 't', parameters, strict }] }),
  },
  'openai-chat': {
    answer: (schema) => ({ response_format: { json_schema: { name: 'f', schema, strict: true } } }),
    tool: (parameters, strict) => ({
      tools: [{ type: 'function', function: { name: 't', parameters, strict } }],
    }),
  },
};
const errorOf = (protocol, body) =>
  WIRES[protocol].schemas(body).flatMap((sent) => WIRES[protocol].rejects(sent) ?? [])[0];

/** The words of Anthropic's and of OpenAI's error, or nothing where the service takes the schema. */
function expectErrors(bodyOf, anthropic, openai) {
  for (const protocol of Object.keys(BODIES)) {
    const [wanted, got] = [
      protocol.startsWith('openai') ? openai : anthropic,
      errorOf(protocol, bodyOf(BODIES[protocol])),
    ];
    if (wanted) expect(got?.message, protocol).to.include(wanted);
    else expect(got, protocol).to.equal(undefined);
  }
}

describe('a strict schema', () => {
  const list = { $defs: { n: holding({ anyOf: [{ $ref: '#/$defs/n' }, { type: 'null' }] }) } };
  for (const [name, schema, anthropic, openai] of [
    ['that is closed', closed({ not: TEXT, minimum: { type: 'array', items: TEXT } })],
    [
      'that uses a definition twice',
      closed({ a: { $ref: '#/$defs/t' }, b: { $ref: '#/$defs/t' } }, { $defs: { t: TEXT } }),
    ],
    [
      'that is open',
      { type: 'object' },
      'additionalProperties',
      "In context=(), 'additionalProperties' is required",
    ],
    [
      'that is open within',
      holding({ type: 'array', items: { type: 'object' } }),
      'a.items',
      "('properties', 'a', 'items')",
    ],
    ['with an optional key', holding(TEXT, { required: [] }), undefined, "Missing 'a'"],
    ['with a choice at its root', { anyOf: [holding(TEXT)] }, undefined, 'top level'],
    ['with oneOf', holding({ oneOf: [TEXT] }), 'oneOf', 'oneOf'],
    ['with allOf', holding({ allOf: [TEXT] }), undefined, 'allOf'],
    ['with anyOf beside a type', holding({ ...TEXT, anyOf: [TEXT] }), 'anyOf'],
    ['with a bound', holding({ type: 'number', minimum: 0 }), 'minimum'],
    ['with two items at least', holding({ type: 'array', items: TEXT, minItems: 2 }), 'minItems'],
    ['with a list of anything', holding({ type: 'array' }), undefined, 'missing items'],
    ['with a value of any type', holding({}), undefined, "'type' key"],
    ['with an address', holding({ ...TEXT, format: 'uri' }), undefined, "'uri'"],
    ['with a word boundary', holding({ ...TEXT, pattern: '\\ba' }), 'pattern'],
    ['with objects in an enum', holding({ enum: [{}] }), 'enum'],
    ['that holds itself', holding({ $ref: '#' }), 'Recursive'],
    ['with a definition that holds itself', holding({ $ref: '#/$defs/n' }, list), 'Recursive'],
    ['of ten levels', nested(10)],
    ['of eleven levels', nested(11), undefined, 'nesting'],
    ['with too many values', holding({ enum: [...Array(1001).keys()] }), undefined, 'too many'],
  ]) {
    it(`${name} is judged as each service would`, () =>
      expectErrors(({ answer }) => answer(schema), anthropic, openai));
  }

  it("gets OpenAI's own form of the error", () => {
    const { body } = errorOf('openai-responses', BODIES['openai-responses'].answer({ type: 'object' }));
    expect(body.error).to.include({
      type: 'invalid_request_error',
      code: 'invalid_json_schema',
      param: 'text.format.schema',
    });
  });
});

describe("a tool's schema", () => {
  for (const [name, schema, strict, anthropic, openai] of [
    ['may be open', { type: 'object' }, false],
    [
      'may not be open if it is strict',
      { type: 'object' },
      true,
      'additionalProperties',
      'additionalProperties',
    ],
    [
      'may not be a choice',
      { type: 'object', oneOf: [] },
      false,
      'tools.0.custom.input_schema',
      "function 't'",
    ],
    ['must be of an object', TEXT, false, "should be 'object'", "type 'object'"],
  ]) {
    it(name, () => expectErrors(({ tool }) => tool(schema, strict), anthropic, openai));
  }
});

describe('a json step', () => {
  const item = { type: 'object', properties: { id: TEXT, note: TEXT }, required: ['id'] };
  const own = {
    type: 'object',
    properties: { items: { type: 'array', items: { $ref: '#/$defs/item' } } },
    $defs: { item },
  };
  const { schema } = strictSchema(own);

  it('gets null for each optional key of a schema that harn has made strict', async () => {
    expect(errorOf('openai-responses', BODIES['openai-responses'].answer(schema))).to.equal(undefined);
    expect(await fitSchema({ items: [{ id: 'a' }] }, { schema, strict: true })).to.eql({
      value: { items: [{ id: 'a', note: null }] },
      fault: undefined,
    });
  });

  for (const [value, fault] of [
    [{ items: [{}] }, "required property 'id'"],
    [{ items: [{ id: 1 }] }, 'items/0/id must be string'],
  ]) {
    it(`breaks it with ${JSON.stringify(value)}`, async () => {
      expect((await fitSchema(value, { schema, strict: true })).fault).to.include(fault);
      expect((await fitSchema(value, { schema: own, strict: false })).fault).to.include(fault);
    });
  }
});
