// The values of Starlark, the language of Codex's rules files, with the functions that such files use.

export type Value = string | number | boolean | null | Value[] | Map<Value, Value> | Callable;
export type Callable = (args: Value[], named: Map<string, Value>, at: number) => Value;

const MAX_LENGTH = 100_000;

/** For all that is an error in Starlark, or beyond this reader. */
export function unreadable(): never {
  throw new Error('unreadable');
}

export const textOf = (value?: Value): string => (typeof value === 'string' ? value : unreadable());
export const numberOf = (value?: Value): number => (typeof value === 'number' ? value : unreadable());
export const itemsOf = (value?: Value): Value[] =>
  Array.isArray(value) ? value : value instanceof Map ? [...value.keys()] : unreadable();
export const shown = (value?: Value): string => (typeof value === 'number' ? String(value) : textOf(value));
export const isTrue = (value: Value): boolean =>
  typeof value === 'object' && value ? itemsOf(value).length > 0 : Boolean(value);

const bounded = <Made extends string | Value[]>(made: Made): Made =>
  made.length > MAX_LENGTH ? unreadable() : made;

const equal = (a: Value, b?: Value): boolean =>
  Array.isArray(a) && Array.isArray(b)
    ? a.length === b.length && a.every((item, at) => equal(item, b[at]))
    : a instanceof Map
      ? unreadable()
      : a === b;

function filled(template: string, holes: RegExp, values: Value[]): string {
  let next = 0;
  return bounded(
    template.replace(holes, (hole) => (hole.length === 2 ? shown(values[next++]) : unreadable())),
  );
}

export function operate(operator: string, a: Value, b: Value): Value {
  switch (operator) {
    case '+':
      if (typeof a === 'number') return a + numberOf(b);
      return bounded(typeof a === 'string' ? a + textOf(b) : [...itemsOf(a), ...itemsOf(b)]);
    case '-':
      return numberOf(a) - numberOf(b);
    case '%':
      return filled(textOf(a), /%[sd]?/g, Array.isArray(b) ? b : [b]);
    case '==':
    case '!=':
      return equal(a, b) === (operator === '==');
    case '<':
      return numberOf(a) < numberOf(b);
    case '>':
      return numberOf(a) > numberOf(b);
    case 'in':
      return typeof b === 'string' ? b.includes(textOf(a)) : itemsOf(b).some((item) => equal(item, a));
    case 'not in':
      return !operate('in', a, b);
    default:
      return unreadable();
  }
}

export function callMethod(self: Value, name: string, args: Value[]): Value {
  const [first, second] = args;
  if (self instanceof Map) {
    if (name === 'get') return self.get(first ?? null) ?? second ?? null;
    if (name === 'items') return [...self];
    return name === 'keys' || name === 'values' ? [...self[name]()] : unreadable();
  }
  if (Array.isArray(self)) {
    self.push(...(name === 'append' ? args : name === 'extend' ? itemsOf(first) : unreadable()));
    bounded(self);
    return null;
  }
  const text = textOf(self);
  if (name === 'format') return filled(text, /\{\}|[{}]/g, args);
  if (args.length > 1) return unreadable();
  if (name === 'split') return args.length ? text.split(textOf(first)) : text.split(/\s+/).filter(Boolean);
  if (name === 'join') return bounded(itemsOf(first).map(textOf).join(text));
  return name === 'startswith' ? text.startsWith(textOf(first)) : unreadable();
}

const ofOne =
  (make: (value?: Value) => Value): Callable =>
  (args, named) =>
    args.length === 1 && named.size === 0 ? make(args[0]) : unreadable();

export const BUILT_IN: Record<string, Callable> = {
  str: ofOne(shown),
  list: ofOne((value) => [...itemsOf(value)]),
  len: ofOne((value) => (typeof value === 'string' ? value : itemsOf(value)).length),
  sorted: ofOne((value) => itemsOf(value).map(textOf).sort()),
  enumerate: ofOne((value) => [...itemsOf(value).entries()]),
};

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '\n': '', '\\': '\\', '"': '"', "'": "'" };

export const unescaped = (text: string): string =>
  text.replace(
    /\\(.)/gs,
    (all, mark: string) => ESCAPES[mark] ?? (/[0-7abfrvxuU]/.test(mark) ? unreadable() : all),
  );
