/** A JSON object, as opposed to a list or a plain value. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A copy of an object with each value replaced. Anything but an object counts as an empty one. */
export const mapValues = (
  record: unknown,
  map: (value: unknown, key: string) => unknown,
): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(isObject(record) ? record : {}).map(([key, value]) => [key, map(value, key)]),
  );
