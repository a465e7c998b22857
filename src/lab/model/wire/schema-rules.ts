// The schemas that the services reject, by their guides to structured outputs and the errors that they are known to send.
import { isObject } from '../../../base/text/json-object.js';
import type { SentSchema } from './wire.js';

type Node = Record<string, unknown>;
/** Says what is wrong with one node of a schema, or gives something falsy. */
type Rule = (node: Node, path: string[]) => unknown;

const entriesOf = (value: unknown): [string, unknown][] => Object.entries(Object(value));
const isOfType = ({ type }: Node, wanted: string): boolean => [type].flat().includes(wanted);
const firstOf = (node: Node, keywords: string): string | undefined =>
  keywords.split(' ').find((keyword) => node[keyword] !== undefined);

/** Each schema within one, with its path. */
function nodesOf(node: unknown, path: string[] = []): [Node, string[]][] {
  if (!isObject(node)) return [];
  const named = ['properties', '$defs', 'definitions', 'anyOf', 'allOf', 'oneOf'].flatMap((keyword) =>
    entriesOf(node[keyword]).flatMap(([name, child]) => nodesOf(child, [...path, keyword, name])),
  );
  return [[node, path], ...named, ...nodesOf(node.items, [...path, 'items'])];
}

function firstBreach(schema: unknown, rules: Rule[]): { text: string; path: string[] } | undefined {
  for (const [node, path] of nodesOf(schema))
    for (const text of rules.map((rule) => rule(node, path))) if (text) return { text: String(text), path };
  return undefined;
}

const OPENAI_FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
const OPENAI_ANY: Rule[] = [
  (node) => isOfType(node, 'array') && !node.items && !node.prefixItems && 'array schema missing items',
];
const OPENAI_STRICT: Rule[] = [
  (node) => {
    const keyword = firstOf(node, 'allOf oneOf not if then else dependentRequired dependentSchemas');
    return keyword && `'${keyword}' is not permitted`;
  },
  (node) => !firstOf(node, 'type anyOf $ref enum const') && "schema must have a 'type' key",
  (node) =>
    isOfType(node, 'object') &&
    node.additionalProperties !== false &&
    "'additionalProperties' is required to be supplied and to be false",
  ({ properties, required }) => {
    const [missing] = entriesOf(properties).find(([name]) => ![required].flat().includes(name)) ?? [];
    return (
      missing &&
      `'required' is required to be supplied and to be an array including every key in properties. Missing '${missing}'`
    );
  },
  ({ format }) => format && !OPENAI_FORMATS.test(String(format)) && `'${format}' is not a valid format`,
  (_, path) => path.filter((key) => key === 'properties').length > 10 && 'more than 10 levels of nesting',
  ...OPENAI_ANY,
];

export function openaiFault({ tool, name, schema, strict }: SentSchema): string | undefined {
  const subject = `Invalid schema for ${tool ? 'function' : 'response_format'} '${name}'`;
  if (!isObject(schema) || !(tool || strict)) return undefined;
  // A function that takes nothing may have an empty schema.
  const lacksType = schema.type !== 'object' && (strict || schema.type !== undefined);
  if (lacksType || firstOf(schema, 'oneOf anyOf allOf enum not'))
    return `${subject}: schema must have type 'object' and not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level.`;
  const breach = firstBreach(schema, strict ? OPENAI_STRICT : OPENAI_ANY);
  if (breach)
    return `${subject}: In context=(${breach.path.map((key) => `'${key}'`).join(', ')}), ${breach.text}.`;
  const [excess] =
    Object.entries({ properties: 5000, enum: 1000 }).find(
      ([keyword, most]) => nodesOf(schema).flatMap(([node]) => entriesOf(node[keyword])).length > most,
    ) ?? [];
  return strict && excess ? `${subject}: too many entries of '${excess}' in all.` : undefined;
}

const ANTHROPIC_FORMATS = /^(date-time|time|date|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;
const ANTHROPIC_STRICT: Rule[] = [
  (node) => {
    const bounds =
      'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems';
    const keyword = firstOf(node, `oneOf not uniqueItems ${bounds}`);
    return keyword && `property '${keyword}' is not supported`;
  },
  (node) =>
    isOfType(node, 'object') &&
    node.additionalProperties !== false &&
    "For 'object' type, 'additionalProperties' must be explicitly set to false",
  (node) =>
    node.anyOf &&
    firstOf(node, 'type properties') &&
    "'anyOf' is not supported beside 'type' or 'properties'",
  ({ minItems }) => Number(minItems) > 1 && "'minItems' values other than 0 or 1 are not supported",
  ({ format }) => format && !ANTHROPIC_FORMATS.test(String(format)) && `format '${format}' is not supported`,
  ({ pattern = '' }) =>
    /\(\?<?[=!]|\\[1-9bB]/.test(String(pattern).replaceAll('\\\\', '')) &&
    "lookarounds, backreferences and word boundaries are not supported in 'pattern'",
  (node) =>
    entriesOf(node.enum).some(([, value]) => Object(value) === value) &&
    'complex types in enums are not supported',
  ({ $ref }) => typeof $ref === 'string' && !$ref.startsWith('#') && 'external references are not supported',
];

/** Whether references lead from this part of a schema back into one that holds it. */
function isRecursive(nodes: [Node, string[]][], at: string, open: string[], cleared: Set<string>): boolean {
  if (open.includes(at)) return true;
  if (cleared.has(at)) return false;
  cleared.add(at);
  return nodes.some(([{ $ref }, path]) => {
    const place = `${['#', ...path].join('/')}/`;
    const isWithin = place.startsWith(`${at}/`) && !/^\/(\$defs|definitions)\//.test(place.slice(at.length));
    return isWithin && typeof $ref === 'string' && isRecursive(nodes, $ref, [...open, at], cleared);
  });
}

export function anthropicFault({ tool, at, schema, strict }: SentSchema): string | undefined {
  if (!isObject(schema)) return undefined;
  if (tool && firstOf(schema, 'oneOf allOf anyOf'))
    return `${at}: input_schema does not support oneOf, allOf, or anyOf at the top level`;
  if (tool && schema.type !== 'object') return `${at}.type: Input should be 'object'`;
  if (!strict) return undefined;
  if (isRecursive(nodesOf(schema), '#', [], new Set())) return `${at}: Recursive schemas are not supported`;
  const breach = firstBreach(schema, ANTHROPIC_STRICT);
  return breach && `${[at, ...breach.path].join('.')}: ${breach.text}`;
}
