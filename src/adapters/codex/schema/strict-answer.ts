import type { JsonSchema } from '../../../sdk/index.js';
import { json } from '../../../sdk/kit/index.js';
import { listOf, targetOf } from './nodes.js';

const { isObject } = json;

const BRANCHES = ['anyOf', 'oneOf', 'allOf'];

/** Reads an answer to the strict copy: a `null` that stands for a property left out is dropped. */
export function readStrictAnswer(text: string, root: JsonSchema): unknown {
  /** The schemas that may describe one value, through references and branches. */
  const expand = (node: unknown, seen = new Set<unknown>()): JsonSchema[] => {
    if (!isObject(node) || seen.has(node)) return [];
    seen.add(node);
    const target = targetOf(node.$ref, root);
    return [node, ...[target, ...BRANCHES.flatMap((key) => node[key])].flatMap((next) => expand(next, seen))];
  };
  const takesNull = (node: JsonSchema): boolean =>
    node.nullable === true || [node.type].flat().includes('null') || [node.enum].flat().includes(null);
  const restore = (value: unknown, nodes: JsonSchema[]): unknown => {
    if (Array.isArray(value))
      return value.map((item) =>
        restore(
          item,
          nodes.flatMap((node) => [node.items, node.prefixItems].flat().flatMap((items) => expand(items))),
        ),
      );
    if (!isObject(value)) return value;
    const fields = Object.entries(value).flatMap(([name, field]) => {
      const own = nodes.flatMap(({ properties }) => (isObject(properties) ? expand(properties[name]) : []));
      const required = nodes.every(
        (node) =>
          !(isObject(node.properties) && name in node.properties) || listOf(node.required).includes(name),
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
