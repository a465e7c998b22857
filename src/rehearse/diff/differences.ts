import { plainTurn } from '../../dimensions/shared/plain-turn.js';
import type { Dimension } from '../../sdk/index.js';
import { dimensionsOf } from '../observe.js';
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

/** The dimensions whose verdicts differed in the first round, and came out the same way whenever tried again. */
export function changedIn(rounds: readonly Round[]): Dimension[] {
  const [first] = rounds;
  const holds = (side: keyof Round, name: Dimension): boolean =>
    new Set(rounds.flatMap((round) => round[side].verdicts.get(name)?.verdict ?? [])).size === 1;
  return [...(first?.from.verdicts ?? [])]
    .filter(([name, { verdict }]) => (first?.to.verdicts.get(name)?.verdict ?? verdict) !== verdict)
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
