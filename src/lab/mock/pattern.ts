import { orUndefined } from '../../base/errors/or-undefined.js';
import type { MockCondition, MockPattern, MockReply } from './types.js';

export const REGEXP_FORM: RegExp = /^\/(.+)\/([imsu]*)$/s;

/** The expression that a pattern is, or spells as `/regexp/`. */
export function regExpOf(pattern: MockPattern): RegExp | undefined {
  if (typeof pattern !== 'string') return pattern;
  const [, source, flags] = REGEXP_FORM.exec(pattern) ?? [];
  return source ? orUndefined(() => new RegExp(source, flags)) : undefined;
}

/** Text that looks like an expression, as the path `/c++/` does, still matches itself. */
export function occursIn(text: string, pattern: MockPattern = ''): boolean {
  const expression = regExpOf(pattern);
  return (
    (typeof pattern === 'string' && text.includes(pattern)) || (!!expression && text.search(expression) >= 0)
  );
}

export const conditionOf = (when: MockReply['when'] = {}): MockCondition =>
  typeof when === 'string' || when instanceof RegExp ? { prompt: when } : when;
