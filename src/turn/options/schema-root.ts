import { isObject } from '../../base/text/json-object.js';
import type { JsonSchema } from '../../sdk/index.js';

/**
 * Vendors want an object's type at the root, and generators often put a reference there. So the definition that it
 * names is copied to the root. It also stays where it was, for other references to it.
 */
export function withObjectRoot(schema: JsonSchema): JsonSchema {
  const { $ref, allOf, ...rest } = schema;
  const parts = Array.isArray(allOf) ? allOf.filter(isObject) : [];
  if (schema.type !== undefined) return schema;
  const ref =
    $ref ?? (parts.length === 1 && Object.keys(parts[0] ?? {}).length === 1 ? parts[0]?.$ref : undefined);
  const target = definitionOf(ref, schema);
  if (target && !($ref && allOf) && !rest.properties && !rest.required) return { ...target, ...rest };
  const describesObject = [
    schema,
    target,
    ...parts,
    ...parts.map((part) => definitionOf(part.$ref, schema)),
  ].some((part) => part?.type === 'object' || part?.properties);
  return describesObject ? { type: 'object', ...schema } : schema;
}

function definitionOf(ref: unknown, schema: JsonSchema): JsonSchema | undefined {
  const [, group = '', name = ''] = /^#\/(\$defs|definitions)\/([^/]+)$/.exec(String(ref)) ?? [];
  const found: unknown = Object(schema[group])[name];
  return isObject(found) ? found : undefined;
}
