import { expect } from 'chai';
import * as z from 'zod';
import { claudeCode, codex, cursor } from '../../src/public/adapters.ts';
import { compileSchema } from '../../src/turn/options/output-schema.ts';
import { fakeVendor } from '../support/fake-vendors.js';
import { callsThen, realVendor } from '../support/model.js';
import { createWorkflowWorld } from '../support/workflows.js';
import { HARN } from '../support/world.js';

const Tree = z.object({
  name: z.string(),
  get children() {
    return z.array(Tree);
  },
});

/** Each has a schema in the form that its generator gives, and an answer that fits it. */
const GENERATED = {
  zod: {
    schema: z.toJSONSchema(
      z.object({
        email: z.email(),
        link: z.url(),
        pair: z.tuple([z.string(), z.int()]),
        pet: z.discriminatedUnion('kind', [
          z.object({ kind: z.literal('cat') }),
          z.object({ kind: z.literal('dog'), good: z.boolean() }),
        ]),
        both: z.intersection(z.looseObject({ a: z.string() }), z.looseObject({ b: z.number() })),
        level: z.enum(['low', 'high']).default('low'),
        tree: Tree.describe('The files.'),
      }),
    ),
    answer: {
      email: 'a@example.com',
      link: 'https://example.com',
      pair: ['a', 1],
      pet: { kind: 'dog', good: true },
      both: { a: 'a', b: 1 },
      level: 'high',
      tree: { name: 'a', children: [{ name: 'b', children: [] }] },
    },
  },
  'a reference at the root, as pydantic and TypeScript generators give': {
    schema: {
      $ref: '#/definitions/A',
      definitions: {
        A: {
          type: 'object',
          properties: {
            level: { $ref: '#/definitions/Level', description: 'How bad.', default: 'low' },
            older: { allOf: [{ $ref: '#/definitions/Level' }], description: 'How bad it was.' },
            tags: { type: 'array', items: { type: 'string' }, uniqueItems: true, if: { minItems: 1 } },
            again: { $ref: '#/definitions/A/properties/tags' },
            next: { anyOf: [{ $ref: '#/definitions/A' }, { type: 'null' }], default: null },
            pet: { oneOf: [{ const: 'cat' }, { const: 7 }], discriminator: { propertyName: 'kind' } },
          },
          required: ['level', 'older', 'tags', 'again', 'next', 'pet'],
          dependentRequired: { tags: ['level'] },
        },
        Level: { enum: ['low', 'high'], title: 'Level' },
      },
    },
    answer: { level: 'low', older: 'high', tags: ['a'], again: [], next: null, pet: 7 },
  },
};

const STRICT_KEYWORDS =
  /^(\$defs|type|enum|const|title|description|properties|required|additionalProperties|items|anyOf|pattern|format|multipleOf|m(in|ax)(imum|Length|Items))$/;

/** The places at which a schema breaks the published rules of strict mode. */
function strictFaults(node, place = '#') {
  const keys = Object.keys(node);
  if (node.$ref) return keys.length === 1 && /^#(\/\$defs\/\w+)?$/.test(node.$ref) ? [] : [place];
  const isClosed =
    node.additionalProperties === false && node.required?.length === Object.keys(node.properties).length;
  const isSound =
    keys.every((key) => STRICT_KEYWORDS.test(key)) &&
    (node.type || node.anyOf) &&
    (node.type !== 'object' || isClosed) &&
    node.format !== 'uri' &&
    !/\(\?[=!]/.test(node.pattern ?? '');
  const below = Object.entries({
    ...node.$defs,
    ...node.properties,
    ...node.anyOf,
    ...(node.items && { items: node.items }),
  });
  return [
    ...(isSound ? [] : [place]),
    ...below.flatMap(([key, child]) => strictFaults(child, `${place}/${key}`)),
  ];
}

describe('a generated schema', () => {
  for (const [name, { schema, answer }] of Object.entries(GENERATED)) {
    it(`runs on the real Claude Code: ${name}`, async () => {
      const { turn } = await realVendor(claudeCode, callsThen([claudeCode.redirect.structured(answer)]));
      const { error, output } = await turn({ schema });
      expect({ error, output }).to.eql({ error: undefined, output: answer });
    });

    it(`reaches the model in strict form from the real Codex: ${name}`, async () => {
      const { turn, server } = await realVendor(codex, () => ({ text: JSON.stringify(answer) }));
      const { error, output } = await turn({ schema });
      const sent = server.requests[0].body.text.format.schema;
      expect({ error, output, faults: strictFaults(sent), misfit: compileSchema(sent)(answer) }).to.eql({
        error: undefined,
        output: answer,
        faults: [],
        misfit: undefined,
      });
    });
  }
});

describe('ordinary input', () => {
  it('with half an emoji gets an answer from the real Codex', async () => {
    const { turn, server } = await realVendor(codex);
    const half = 'see 😀'.slice(0, 5);
    const { ok } = await turn({ prompt: half, instructions: half, timeoutMs: 30_000 });
    expect({ ok, prompt: server.requests[0]?.prompt }).to.eql({ ok: true, prompt: 'see \ufffd' });
  });

  it('may come through a pipe', async () => {
    const { world } = fakeVendor(cursor, 'await begin(); await say(prompt); await end();');
    const harn = `"${process.execPath}" "${HARN}"`;
    const piped = async (words) => (await world.run('bash', ['-c', `${harn} ${words} 2>&1`])).stdout;
    expect(await piped('run Go. --adapter cursor --attach <(echo piped)')).to.include('piped');
    expect(await piped(`run Go. --schema <(echo '{"type":"array"}')`)).to.include(
      '"type": "object" at its root',
    );
    world.write('trace.jsonl', '');
    expect(await piped(`gate verify trace.jsonl --key <(${harn} key)`)).not.to.match(/--key|regular file/);
  });

  it('that names one --arg twice is exit 2', async () => {
    const world = createWorkflowWorld();
    world.script(() => 'ran');
    const { code, json } = await world.flow('--arg', 'k=1', '--arg', 'k=2');
    expect({ code, message: json.error.message }).to.eql({ code: 2, message: '--arg k is given twice.' });
  });
});
