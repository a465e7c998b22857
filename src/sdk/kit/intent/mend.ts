import type { Meant, Mistake } from '../../index.js';

/** What stands for a wildcard in an example. */
export const WORD = 'example';

export function mend<Place>(text: string | Meant, mistakes: readonly Mistake<Place>[], place: Place): Meant {
  return mistakes.reduce<Meant>(
    (before, [reason, mendOne]) => {
      const meant = before.meant.flatMap((each) => mendOne(each, place));
      return meant.join('\0') === before.meant.join('\0')
        ? before
        : { meant, reason: before.reason ?? reason };
    },
    typeof text === 'string' ? { meant: [text] } : text,
  );
}

/** `a{b,c}` as `ab` and `ac`. */
export function expandBraces(text: string): string[] {
  const [, before, list, after] = /^(.*?)(?<![$\\])\{([^{}]*,[^{}]*)\}(.*)$/s.exec(text) ?? [];
  return list?.split(',').map((each) => `${before}${each.trim()}${after}`) ?? [text];
}
