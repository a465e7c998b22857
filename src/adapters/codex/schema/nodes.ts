import type { JsonSchema } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';

const { isObject, mapValues } = json;

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** What a `$ref` that is a JSON pointer names. */
export function targetOf(ref: unknown, root: JsonSchema): unknown {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined;
  const keys = decodeURIComponent(ref).split('/').slice(1);
  return keys.reduce<unknown>((at, key) => Object(at)[key.replaceAll('~1', '/').replaceAll('~0', '~')], root);
}

/** One schema that asks what both do, as far as objects go. For any other keyword the second one stands. */
export function merge(one: JsonSchema, other: JsonSchema): JsonSchema {
  const both = { ...one, ...other };
  const first = mapValues(one.properties, (value) => value);
  const second = mapValues(other.properties, (value, name) =>
    isObject(first[name]) && isObject(value) ? merge(first[name], value) : value,
  );
  if (both.properties) both.properties = { ...first, ...second };
  if (both.required) both.required = [...listOf(one.required), ...listOf(other.required)];
  return both;
}
