import * as z from 'zod';
import { oneLine } from '../../base/text/plain.js';

/** A type of event that a CLI printed, or a field in events of that type, with the key of the trait that holds it. */
export const traitSchema = z.object({
  key: z.string(),
  event: z.string(),
  /** Such as `params.items[].id`. `*` stands for a key that is data; `type=x` is a kind of nested object. */
  field: z.string().optional(),
  parent: z.string().optional(),
});

type Trait = z.infer<typeof traitSchema>;

/** Keys whose value says what kind of object holds them. */
const KINDS = ['type', 'subtype', 'sessionUpdate'];
const MAX_DEPTH = 8;

/** Ids, paths and model names are used as keys too. A field's name is a word, with few digits. */
const isName = (text: string): boolean =>
  /^[A-Za-z_$][\w$-]{0,63}$/.test(text) && !/(\d.*){4}|-\d/.test(text);

/** Everything about one line of output that is not its data. */
export function traitsOf(message: Record<string, unknown> | string): Trait[] {
  const event = eventOf(message);
  const traits: Trait[] = [{ key: event, event }];
  const add = (field: string, parent: string): string => {
    const key = `${event}\n${field}`;
    traits.push({ key, event, field, parent });
    return key;
  };
  const walk = (value: unknown, path: string, parent: string, depth: number): void => {
    if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
    if (Array.isArray(value)) {
      for (const item of value) walk(item, `${path}[]`, parent, depth + 1);
      return;
    }
    for (const [name, child] of Object.entries(value)) {
      const field = `${path && `${path}.`}${isName(name) ? name : '*'}`;
      const key = add(field, parent);
      if (path && KINDS.includes(name) && typeof child === 'string' && isName(child))
        add(`${field}=${child}`, key);
      walk(child, field, key, depth + 1);
    }
  };
  walk(message, '', event, 0);
  return traits;
}

function eventOf(message: Record<string, unknown> | string): string {
  if (typeof message === 'string') return '(text)';
  const words = [message.method ?? message.type, message.subtype].filter((word) => typeof word === 'string');
  if (words.length > 0) return oneLine(words.join('/'), 100);
  return 'result' in message || 'error' in message ? '(reply)' : '(untyped)';
}
