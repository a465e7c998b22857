import { json } from '../../adapter-kit/index.js';
import type { JsonSchema, Refusal } from '../../sdk/index.js';

const { isObject, mapValues } = json;

const requiredOf = (schema: JsonSchema): unknown[] => (Array.isArray(schema.required) ? schema.required : []);

const BRANCHES = ['anyOf', 'oneOf', 'allOf'];

/**
 * Codex sends a schema in strict mode, where the service rejects an object that is open or has an optional
 * property. The copy closes every object, and makes what was optional required but nullable.
 */
export function strictSchema(schema: JsonSchema): { schema: JsonSchema } | Refusal {
  let hasMap = false;
  const tighten = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(tighten);
    if (!isObject(node)) return node;
    const copy = mapValues(node, (value, keyword) => {
      if (keyword === '$defs' || keyword === 'definitions') return mapValues(value, tighten);
      return ['items', 'prefixItems', ...BRANCHES].includes(keyword) ? tighten(value) : value;
    });
    // Closing an object whose keys are listed elsewhere would leave no value that fits.
    const listedElsewhere = ['$ref', ...BRANCHES].some((keyword) => keyword in node);
    if (!node.properties && (listedElsewhere || ![node.type].flat().includes('object'))) return copy;
    // Closed, it could only ever be empty.
    hasMap ||= !node.properties && (node.additionalProperties !== false || 'patternProperties' in node);
    const properties = mapValues(node.properties, (value, name) =>
      requiredOf(node).includes(name) ? tighten(value) : { anyOf: [tighten(value), { type: 'null' }] },
    );
    return { ...copy, properties, required: Object.keys(properties), additionalProperties: false };
  };
  const strict = tighten({ ...schema, $schema: undefined }) as JsonSchema;
  if (!hasMap) return { schema: strict };
  return {
    refusal: 'Codex cannot take a schema with an object whose keys are not listed.',
    hint: 'Use an array of { key, value } objects.',
  };
}

/** Reads an answer to the strict copy: a `null` that stands for a property left out is dropped. */
export function readStrictAnswer(text: string, root: JsonSchema): unknown {
  /** The schemas that may describe one value, through references and branches. */
  const expand = (node: unknown, seen = new Set<unknown>()): JsonSchema[] => {
    if (!isObject(node) || seen.has(node)) return [];
    seen.add(node);
    const path = typeof node.$ref === 'string' ? node.$ref.split('/').slice(1) : undefined;
    const target = path?.reduce<unknown>((at, key) => (isObject(at) ? at[key] : undefined), root);
    return [node, ...[target, ...BRANCHES.flatMap((key) => node[key])].flatMap((next) => expand(next, seen))];
  };
  const takesNull = (node: JsonSchema): boolean =>
    [node.type].flat().includes('null') || [node.enum].flat().includes(null);
  const restore = (value: unknown, nodes: JsonSchema[]): unknown => {
    if (Array.isArray(value))
      return value.map((item) =>
        restore(
          item,
          nodes.flatMap((node) => expand(node.items)),
        ),
      );
    if (!isObject(value)) return value;
    const fields = Object.entries(value).flatMap(([name, field]) => {
      const own = nodes.flatMap(({ properties }) => (isObject(properties) ? expand(properties[name]) : []));
      const required = nodes.every(
        (node) => !(isObject(node.properties) && name in node.properties) || requiredOf(node).includes(name),
      );
      return field === null && !required && !own.some(takesNull) ? [] : [[name, restore(field, own)]];
    });
    return Object.fromEntries(fields);
  };
  try {
    return restore(JSON.parse(text), expand(root));
  } catch {
    return undefined;
  }
}
