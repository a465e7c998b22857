import { isObject, tryParse } from '../../../base/text/json-object.js';
import { oneLine } from '../../../base/text/plain.js';

/** A value in the output, and where a parser finds it. */
export interface Leaf {
  /** The position of its event in the output. */
  at: number;
  /** Such as `item.text of the "item.completed message" event`. */
  place: string;
  path: string;
  value: unknown;
}

/** The events of one JSON document or of JSON Lines, and the lines that were neither. */
export function readOutput(stdout: string): { events: object[]; noise: string[] } {
  const whole = tryParse(stdout);
  if (whole instanceof Object) return { events: [whole], noise: [] };
  const lines = stdout.split('\n').filter((line) => line.trim());
  const values = lines.map((line) => tryParse(line));
  return { events: values.filter(isObject), noise: lines.filter((_, at) => !isObject(values[at])) };
}

/** The words by which a parser picks an event out: its own type, and those of the objects directly in it. */
export function kindOf(event: object): string {
  if (Array.isArray(event)) return 'array';
  const words = [event, ...Object.values(event)]
    .filter(isObject)
    .flatMap(({ type, subtype }) => [type, subtype].filter((word) => typeof word === 'string'));
  return oneLine(words.slice(0, 2).join(' '), 80) || 'untyped';
}

export function leavesOf(events: readonly object[]): Leaf[] {
  return events.flatMap((event, at) => {
    const kind = kindOf(event);
    const walk = (value: unknown, path: string): Leaf[] => {
      if (Array.isArray(value)) return value.flatMap((item) => walk(item, `${path}[]`));
      if (!isObject(value)) return [{ at, path, value, place: `${path} of the "${kind}" event` }];
      // A key with digits is data, such as the name of a model.
      return Object.entries(value).flatMap(([key, child]) =>
        walk(child, `${path}.${/\d/.test(key) ? '*' : key}`),
      );
    };
    return walk(event, '');
  });
}

export const isSessionId = ({ path, value }: Leaf): boolean =>
  typeof value === 'string' && /(session|thread|conversation)[._]?id$/i.test(path);

export function sessionIdIn(stdout: string): string | undefined {
  return leavesOf(readOutput(stdout).events).find(isSessionId)?.value as string | undefined;
}
