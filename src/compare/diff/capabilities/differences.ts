import { plainTurn } from '../../../rehearse/dimensions/shared/plain-turn.js';
import { dimensionsOf } from '../../../rehearse/observe.js';
import { DIMENSIONS, type Dimension } from '../../../sdk/dimensions.js';
import { type Sample, type SeenTrait, UNAVAILABLE } from '../../checks/dimensions.js';
import type { Pair, Side } from '../../sides.js';

/** The same scenarios, on each build. */
export type Round = Pair<Sample>;

/** Absent for a dimension that was not tried. */
export const levelIn = ({ seen }: Sample, name: Dimension): string | undefined =>
  seen[name] && (seen[name].observed ?? UNAVAILABLE);

/** The traits that one build showed in every round and the other in none. */
export function onlyIn(side: Side, rounds: readonly Round[]): SeenTrait[] {
  const other = side === 'from' ? 'to' : 'from';
  const [first] = rounds;
  if (!first) return [];
  // A scenario that was cut short on the other build says nothing of what that build would have printed.
  const isFair = ({ scenarios }: SeenTrait): boolean =>
    scenarios.some((name) => dimensionsOf(name).every((each) => levelIn(first[other], each) !== UNAVAILABLE));
  const keysOf = ({ traits }: Sample): Set<string> => new Set(traits.map(({ key }) => key));
  const keys = rounds.map((round) => ({ own: keysOf(round[side]), others: keysOf(round[other]) }));
  return first[side].traits.filter(
    (trait) => keys.every(({ own, others }) => own.has(trait.key) && !others.has(trait.key)) && isFair(trait),
  );
}

/** Leaves out the fields of an event or object that is itself in the list. */
export function outermost(traits: readonly SeenTrait[]): SeenTrait[] {
  const keys = new Set(traits.map(({ key }) => key));
  return traits.filter(({ parent = '' }) => !keys.has(parent)).sort((a, b) => (a.key < b.key ? -1 : 1));
}

/**
 * The dimensions whose levels differed in the first round, and came out the same way whenever tried again.
 * One that can no longer run counts if it used to work.
 */
export function changedIn(rounds: readonly Round[]): Dimension[] {
  const [first] = rounds;
  if (!first) return [];
  const holds = (side: Side, name: Dimension): boolean =>
    new Set(rounds.flatMap((round) => levelIn(round[side], name) ?? [])).size === 1;
  return DIMENSIONS.filter((name) => {
    const [before, now] = [first.from.seen[name]?.observed, levelIn(first.to, name)];
    const differs = before && now && now !== before && !(now === UNAVAILABLE && before === 'unsupported');
    return differs && holds('from', name) && holds('to', name);
  });
}

/** A few scenarios that between them showed all these traits. The plain turn opens every rehearsal anyway. */
export function scenariosShowing(traits: readonly SeenTrait[], chosen: string = plainTurn.name): string[] {
  const left = traits.filter(({ scenarios }) => !scenarios.includes(chosen));
  const names = [...new Set(left.flatMap(({ scenarios }) => scenarios))].sort();
  const count = (name: string): number => left.filter(({ scenarios }) => scenarios.includes(name)).length;
  const [best] = names.sort((a, b) => count(b) - count(a));
  return best ? [best, ...scenariosShowing(left, best)] : [];
}
