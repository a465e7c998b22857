import type { JsonSchema, Refusal } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { listOf, merge, targetOf } from './nodes.js';

const { isObject, mapValues } = json;

const KEPT =
  /^(type|enum|const|title|description|multipleOf|m(in|ax)(imum|Length|Items)|exclusiveM(in|ax)imum)$/;
const FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
/** Lookarounds and back-references, which the service's regular expressions lack. */
const RICH_PATTERN = /\(\?<?[=!]|\\[1-9k]/;
/** Constraints that strict mode lacks. The model reads them in the description, and the host checks the answer. */
const TOLD =
  /^(pattern|format|not|if|then|else|uniqueItems|(min|max)?[cC]ontains|m(in|ax)Properties|dependen\w+|prefixItems)$/;

const LIMITS = { depth: 10, properties: 5000, enumValues: 1000 };

/**
 * Codex sends a schema in strict mode, where the service takes only part of JSON Schema. In the copy every object is
 * closed, what was optional is required but nullable, `allOf` is merged, `oneOf` is `anyOf`, and each `$ref` stands
 * alone and names an entry of `$defs`.
 */
export function strictSchema(root: JsonSchema): { schema: JsonSchema } | Refusal {
  const names = new Map<string, string>();
  const definitions: Record<string, unknown> = {};
  const counts = { properties: 0, enumValues: 0 };
  let refusal: Refusal | undefined;
  const refuse = (what: string, hint: string): JsonSchema => {
    refusal ??= { refusal: `Codex cannot take a schema with ${what}.`, hint };
    return {};
  };

  const reference = (ref: string): JsonSchema => {
    if (ref === '#') return { $ref: ref };
    if (!names.has(ref)) {
      const last = ref.replace(/.*\//, '').replace(/\W/g, '_');
      const name = [...names.values()].includes(last) ? `${last}_${names.size}` : last;
      names.set(ref, name);
      definitions[name] = tighten(targetOf(ref, root), ref, 1);
    }
    return { $ref: `#/$defs/${names.get(ref)}` };
  };

  /** The node with its `allOf` and its `$ref` folded in. */
  const flatten = (node: unknown, seen: unknown[] = []): JsonSchema => {
    if (!isObject(node) || seen.includes(node)) return {};
    const { allOf, $ref, ...own } = node;
    const parts = [targetOf($ref, root), ...listOf(allOf)].map((part) => flatten(part, [...seen, node]));
    return [...parts, own].reduce(merge);
  };

  const tighten = (given: unknown, place: string, depth: number): JsonSchema => {
    if (depth > LIMITS.depth) return refuse(`more than ${LIMITS.depth} levels, at ${place}`, 'Flatten it.');
    const ref = place === '#' ? undefined : loneReference(given);
    if (ref)
      return ref.description
        ? { anyOf: [reference(ref.to)], description: ref.description }
        : reference(ref.to);

    const { oneOf, anyOf = oneOf, ...node } = flatten(given);
    // Branches that only constrain an object's own keys, as "one of these is required" does, are left to the host.
    const shapes = listOf(anyOf).filter((branch) => !node.properties || flatten(branch).properties);
    if (shapes.length > 0) {
      if (place === '#') return refuse('a choice of shapes at its root', 'Put the choice in a property.');
      const { description, title: _title, ...shared } = node;
      const branchOf = (branch: unknown): unknown =>
        shared.properties || !hasShape(flatten(branch)) ? merge(shared, flatten(branch)) : branch;
      return {
        anyOf: shapes.map((branch, at) => tighten(branchOf(branch), `${place}/anyOf/${at}`, depth)),
        description,
      };
    }

    const copy = keptKeywords(node);
    counts.enumValues += listOf(node.enum).length;
    const types = [copy.type].flat();
    if (!copy.type) return refuse(`a value of any type, at ${place}`, 'Give it a "type".');
    if (types.includes('array')) {
      const tuple = [...listOf(node.prefixItems), ...listOf(node.items)];
      const items = tuple.length > 0 ? { anyOf: [...tuple, ...[node.items].filter(isObject)] } : node.items;
      copy.items = tighten(items, `${place}/items`, depth + 1);
    }
    if (!types.includes('object')) return copy;
    // Closed, it could only ever be empty.
    if (!node.properties && (node.additionalProperties !== false || node.patternProperties))
      return refuse(
        `an object whose keys are not listed, at ${place}`,
        'Use an array of { key, value } objects.',
      );
    const properties = mapValues(node.properties, (value, name) => {
      counts.properties += 1;
      const strict = tighten(value, `${place}/properties/${name}`, depth + 1);
      return listOf(node.required).includes(name) ? strict : { anyOf: [strict, { type: 'null' }] };
    });
    return { ...copy, properties, required: Object.keys(properties), additionalProperties: false };
  };

  const schema = tighten(root, '#', 1);
  if (counts.properties > LIMITS.properties || counts.enumValues > LIMITS.enumValues)
    refuse(
      `over ${LIMITS.properties} properties or ${LIMITS.enumValues} enum values`,
      'Ask for less at once.',
    );
  return refusal ?? { schema: names.size > 0 ? { ...schema, $defs: definitions } : schema };
}

const hasShape = (node: JsonSchema): boolean =>
  ['type', 'enum', 'const', 'properties', 'anyOf', 'oneOf'].some((keyword) => keyword in node);

/** A node that is a reference and adds no shape of its own, also when it is wrapped in an `allOf`. */
function loneReference(node: unknown): { to: string; description?: unknown } | undefined {
  if (!isObject(node) || node.properties || node.required) return undefined;
  const [only, ...more] = node.allOf ? listOf(node.allOf) : [node];
  const isLone = more.length === 0 && isObject(only) && !only.properties;
  return isLone && typeof only.$ref === 'string'
    ? { to: only.$ref, description: node.description }
    : undefined;
}

function keptKeywords(node: JsonSchema): JsonSchema {
  const takes = ([keyword, value]: [string, unknown]): boolean =>
    KEPT.test(keyword) ||
    (keyword === 'format' && FORMATS.test(String(value))) ||
    (keyword === 'pattern' && !RICH_PATTERN.test(String(value)));
  const copy = Object.fromEntries(Object.entries(node).filter(takes));
  const told = Object.entries(node).filter((entry) => TOLD.test(entry[0]) && !takes(entry));
  if (told.length > 0)
    copy.description =
      `${copy.description ?? ''} Must also fit: ${JSON.stringify(Object.fromEntries(told))}`.trim();
  copy.type ??= impliedType(node);
  if (node.nullable === true && copy.type) copy.type = [...new Set([copy.type, 'null'].flat())];
  return copy;
}

function impliedType(node: JsonSchema): unknown {
  if (node.properties) return 'object';
  if (node.items) return 'array';
  const values = 'const' in node ? [node.const] : listOf(node.enum);
  const types = [...new Set(values.map((value) => (value === null ? 'null' : typeof value)))];
  return types.length > 1 ? types : types[0];
}
