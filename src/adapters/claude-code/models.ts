const FAMILY = /opus|sonnet|haiku|fable/;

const withoutWindow = (id: string): string => id.replace(/\[.*\]$/, '');

/** An id may gain a provider's prefix, a date or a larger window. A further version number makes it another model. */
export function isSameModel(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other].map(withoutWindow).sort((a, b) => a.length - b.length);
  const at = long.indexOf(short);
  return at >= 0 && !/^[-.]?\d{1,2}(?!\d)/.test(long.slice(at + short.length));
}

/** Whether a model can be the one asked for. The operator may map an alias to anything, so only another family is not. */
export function answersTo(model: string, asked: string): boolean {
  const name = withoutWindow(asked).toLowerCase();
  if (/\d/.test(name)) return isSameModel(model.toLowerCase(), name);
  return FAMILY.exec(name)?.[0] !== name || (FAMILY.exec(model)?.[0] ?? name) === name;
}
