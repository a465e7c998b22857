import type { JsonSchema, Refusal } from '../../sdk/index.js';
import { json } from '../../sdk/kit/index.js';

const { isObject, mapValues } = json;

/** Linux allows 128 KiB in one argument. */
const MAX_SCHEMA_BYTES = 120 * 1024;

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const HOLD_SCHEMAS = words(`items additionalItems contains additionalProperties propertyNames contentSchema
  allOf anyOf oneOf not if then else`);
const HOLD_NAMED_SCHEMAS = words('properties patternProperties dependencies definitions $defs');
const HOLD_VALUES =
  words(`$id $ref $comment type nullable enum const format title description default examples
  deprecated readOnly writeOnly multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern
  contentMediaType contentEncoding maxItems minItems uniqueItems maxProperties minProperties required`);
/** Leaving one of these out would leave a reference that leads nowhere. */
const ANCHORS = words('$anchor $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef');

/** The node in the words of draft 7, without the keywords that Claude Code calls useless, and exits on. */
function inDraft7(node: JsonSchema): JsonSchema {
  const { prefixItems, dependentRequired, dependentSchemas, ...copy } = node;
  if (prefixItems) Object.assign(copy, { items: prefixItems, additionalItems: node.items });
  if (dependentRequired || dependentSchemas)
    copy.dependencies = { ...Object(dependentRequired), ...Object(dependentSchemas) };
  const useless = {
    additionalItems: !Array.isArray(copy.items),
    if: !('then' in node || 'else' in node),
    nullable: !node.type,
  };
  const isUsed = (keyword: string): boolean =>
    /^(then|else)$/.test(keyword) ? 'if' in node : !useless[keyword as keyof typeof useless];
  return Object.fromEntries(Object.entries(copy).filter(([keyword]) => isUsed(keyword)));
}

/**
 * The value of `--json-schema`. Claude Code exits at start-up on any keyword that draft 7 lacks, and on a later
 * `$schema` (2.1.358). So the copy leaves them out. The host still holds the answer to the whole schema.
 */
export function schemaArgument(schema: JsonSchema): string | Refusal {
  const later = new Set<string>();
  const copy = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(copy);
    return isObject(node) ? mapValues(inDraft7(node), keep) : node;
  };
  const keep = (value: unknown, keyword: string): unknown => {
    if (ANCHORS.has(keyword)) later.add(keyword);
    if (HOLD_SCHEMAS.has(keyword)) return copy(value);
    if (HOLD_NAMED_SCHEMAS.has(keyword) && isObject(value)) return mapValues(value, copy);
    return HOLD_VALUES.has(keyword) ? value : undefined;
  };

  const text = JSON.stringify(copy(schema));
  if (later.size > 0) {
    return {
      refusal: `Claude Code takes only the keywords of JSON Schema draft 7, and not ${[...later].join(', ')}.`,
      hint: 'Refer to an entry of "$defs" by its path instead.',
    };
  }
  if (Buffer.byteLength(text) <= MAX_SCHEMA_BYTES) return text;
  return { refusal: 'Claude Code takes a schema of at most 120 KiB.', hint: 'Shorten its descriptions.' };
}
