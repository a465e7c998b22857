import { closest, distance } from 'fastest-levenshtein';

/** The valid name nearest to a mistyped one, if any is near enough to have been meant. */
export function nearest(typed: string, valid: readonly string[]): string | undefined {
  if (valid.length === 0 || typed === '') return undefined;
  const wanted = typed.slice(0, 100).toLowerCase();
  const lowered = valid.map((name) => name.toLowerCase());
  const best = closest(wanted, lowered);
  const match =
    distance(wanted, best) <= Math.max(2, wanted.length / 3)
      ? best
      : lowered.find((name) => wanted.length > 2 && name.startsWith(wanted));
  return match === undefined ? undefined : valid[lowered.indexOf(match)];
}

/** Whether a command or a flag deletes. Nobody is led to one by a guess, since a hint gets pasted. */
export const deletes = (name: string): boolean => /\b(prune|reset|remove|uninstall|unlink)$/.test(name);

/** A hint for a mistyped name: the nearest valid one, or else all of them. */
export function suggest(typed: string, valid: readonly string[]): string {
  const match = nearest(typed, valid);
  return match ? `Did you mean "${match}"?` : `Choose from: ${valid.join(', ')}.`;
}
