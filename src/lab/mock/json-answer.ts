import { orUndefined } from '../../base/errors/or-undefined.js';
import { isObject, valueAt } from '../../base/text/json-object.js';
import { objectsIn } from '../model/wire/request.js';
import type { SentSchema } from '../model/wire/wire.js';

type Node = Record<string, unknown>;

/** The value as a model would give it under the request's schema, and how it breaks that schema, if it does. */
export async function fitSchema(given: Node, sent?: SentSchema): Promise<{ value: Node; fault?: string }> {
  if (!isObject(sent?.schema)) return { value: given };
  const { schema, strict } = sent;
  const value = strict ? (withNulls(given, schema, schema) as Node) : given;
  const { compileSchema } = await import('../../turn/options/output-schema.js');
  return { value, fault: orUndefined(() => compileSchema(schema))?.(value) };
}

/** A strict schema has no optional keys, and `null` stands for one that is left out. A script need not spell those. */
function withNulls(value: unknown, node: unknown, root: Node): unknown {
  const shapesOf = (each: unknown, seen: unknown[] = []): Node[] => {
    if (!isObject(each) || seen.includes(each)) return [];
    const target = typeof each.$ref === 'string' ? valueAt(root, each.$ref.split('/').slice(1)) : undefined;
    return [each, ...[target, ...objectsIn(each.anyOf)].flatMap((part) => shapesOf(part, [...seen, each]))];
  };
  const shapes = shapesOf(node);
  if (Array.isArray(value))
    return value.map((item) => withNulls(item, shapes.find(({ items }) => items)?.items, root));
  if (!isObject(value)) return value;
  const { properties, required } =
    shapes.find(
      (shape) => shape.properties && Object.keys(value).every((key) => key in Object(shape.properties)),
    ) ?? {};
  const entries = Object.entries(Object(properties)).flatMap(([key, child]) => {
    if (key in value) return [[key, withNulls(value[key], child, root)]];
    const takesNull = shapesOf(child).some(({ type }) => [type].flat().includes('null'));
    return takesNull && [required].flat().includes(key) ? [[key, null]] : [];
  });
  return { ...value, ...Object.fromEntries(entries) };
}
