import { isAlias, isCollection, isNode, isPair, isScalar, type Node } from 'yaml';
import { MAX_NESTING } from './jsonc.js';

const MAX_VALUES = 500_000;
/** The library searches all earlier aliases for each one. */
const MAX_ALIASES = 10_000;

/**
 * The first place at which a document repeats a key, or grows too far once its aliases are filled in. The library's
 * own checks take quadratic time, and refuse a hundred uses of one small anchor.
 */
export function expansionFault(root: unknown): { offset?: number; message: string } | undefined {
  const anchors = new Map<string, { values: number; height: number }>();
  let [values, aliases] = [0, 0];
  let fault: ReturnType<typeof expansionFault>;
  const refuse = (node: Node, message: string): number => {
    fault ??= { offset: node.range?.[0], message };
    return 0;
  };
  /** Gives the number of levels under the node. */
  const walk = (node: unknown, depth: number): number => {
    if (fault || !isNode(node)) return 0;
    const before = values;
    const named = isAlias(node) ? anchors.get(node.source) : { values: 1, height: 0 };
    if (!named) return refuse(node, 'this alias has no anchor, or stands inside the value that it names.');
    let { height } = named;
    values += named.values;
    if (depth + height > MAX_NESTING) return refuse(node, `nested deeper than ${MAX_NESTING} levels.`);
    if (values > MAX_VALUES) return refuse(node, `the file expands to more than ${MAX_VALUES} values.`);
    if (isAlias(node) && ++aliases > MAX_ALIASES) return refuse(node, `more than ${MAX_ALIASES} aliases.`);
    if (node.anchor) anchors.delete(node.anchor);
    const keys = new Set<unknown>();
    for (const item of isCollection(node) ? node.items : []) {
      if (isPair(item) && isScalar(item.key)) {
        if (keys.has(item.key.value)) refuse(item.key, `not valid YAML (the key "${item.key}" is repeated).`);
        keys.add(item.key.value);
      }
      for (const child of isPair(item) ? [item.key, item.value] : [item])
        height = Math.max(height, 1 + walk(child, depth + 1));
    }
    if (node.anchor) anchors.set(node.anchor, { values: values - before, height });
    return height;
  };
  walk(root, 0);
  return fault;
}
