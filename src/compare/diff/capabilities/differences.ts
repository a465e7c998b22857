import { plainTurn } from '../../../rehearse/dimensions/shared/plain-turn.js';
import { dimensionsOf } from '../../../rehearse/observe.js';
import type { Dimension } from '../../../sdk/index.js';
import type { Sample, Sighting } from './sample.js';

/** The same scenarios, on each build. */
export interface Round {
  from: Sample;
  to: Sample;
}

/** The traits that one build showed in every round and the other in none. */
export function onlyIn(side: keyof Round, rounds: readonly Round[]): Sighting[] {
  const other = side === 'from' ? 'to' : 'from';
  const [first] = rounds;
  // A scenario that was cut short on the other build says nothing of what that build would have printed.
  const isFair = ({ scenarios }: Sighting): boolean =>
    [...scenarios].some(
      (name) => !dimensionsOf(name).some((dimension) => first?.[other].unseen.has(dimension)),
    );
  return [...(first?.[side].traits.values() ?? [])].filter(
    (trait) =>
      isFair(trait) &&
      rounds.every((round) => round[side].traits.has(trait.key) && !round[other].traits.has(trait.key)),
  );
}

/** Leaves out the fields of an event or object that is itself in the list. */
export function outermost(traits: readonly Sighting[]): Sighting[] {
  const keys = new Set(traits.map(({ key }) => key));
  return traits.filter(({ parent = '' }) => !keys.has(parent)).sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** The verdict of a row whose scenario could not run to its end. */
export const UNAVAILABLE = 'unavailable';

export function verdictOf(sample: Sample, name: Dimension): { verdict: string; note?: string } | undefined {
  const note = sample.unseen.get(name);
  return note === undefined ? sample.verdicts.get(name) : { verdict: UNAVAILABLE, note };
}

/**
 * The dimensions whose verdicts differed in the first round, and came out the same way whenever tried again.
 * One that can no longer run counts if it used to work.
 */
export function changedIn(rounds: readonly Round[]): Dimension[] {
  const [first] = rounds;
  if (!first) return [];
  const holds = (side: keyof Round, name: Dimension): boolean =>
    new Set(rounds.flatMap((round) => verdictOf(round[side], name)?.verdict ?? [])).size === 1;
  return [...first.from.verdicts]
    .filter(([name, { verdict }]) => {
      const now = verdictOf(first.to, name)?.verdict ?? verdict;
      return now !== verdict && !(now === UNAVAILABLE && verdict === 'unsupported');
    })
    .map(([name]) => name)
    .filter((name) => holds('from', name) && holds('to', name));
}

/** A few scenarios that between them showed all these traits. The plain turn opens every rehearsal anyway. */
export function scenariosShowing(
  traits: readonly Sighting[],
  chosen: readonly string[] = [plainTurn.name],
): string[] {
  const left = traits.filter(({ scenarios }) => !chosen.some((name) => scenarios.has(name)));
  const names = [...new Set(left.flatMap(({ scenarios }) => [...scenarios]))].sort();
  const count = (name: string): number => left.filter(({ scenarios }) => scenarios.has(name)).length;
  const [best] = names.sort((a, b) => count(b) - count(a));
  return best ? [best, ...scenariosShowing(left, [best])] : [];
}
