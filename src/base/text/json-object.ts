import { orUndefined } from '../errors/or-undefined.js';
import { groupBy } from '../group-by.js';

/** A JSON object, as opposed to a list or a plain value. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value of strict JSON, or `undefined` for any other text. */
export const tryParse = (text = ''): unknown => orUndefined(() => JSON.parse(text));

/** What the keys and indexes lead to, if anything. */
export const valueAt = (value: unknown, path: readonly PropertyKey[]): unknown =>
  path.reduce((holder, key) => (Object.hasOwn(Object(holder), key) ? Object(holder)[key] : undefined), value);

/** A copy of an object with each value replaced. Anything but an object counts as an empty one. */
export const mapValues = (
  record: unknown,
  map: (value: unknown, key: string) => unknown,
): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(isObject(record) ? record : {}).map(([key, value]) => [key, map(value, key)]),
  );

/** A copy of a JSON value in which each lone surrogate is U+FFFD. `edit` may change its JSON text first. */
export function wellFormed<Value>(value: Value, edit = (json: string): string => json): Value {
  const text = edit(JSON.stringify(value));
  // `JSON.stringify` escapes a surrogate only when it stands alone.
  if (!text.includes('\\ud')) return JSON.parse(text);
  return JSON.parse(text, (_, part) => (typeof part === 'string' ? part.toWellFormed() : part));
}

/** A copy of a JSON value with each of its texts changed. */
export const mapTexts = <Value>(value: Value, change: (text: string) => string): Value =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'string' ? change(part) : part));

export const objectOr = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});

export const listOr = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The list without each item whose key an earlier one has. */
export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  return groupBy(items, keyOf).map(([, [first]]) => first);
}
