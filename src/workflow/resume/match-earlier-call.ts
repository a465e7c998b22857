import type { CallSlot } from '../journal/entries.js';

/** People see the numbers of agents, which must not skip. So agents count up from 1, and other calls down from -1. */
export type Series = 'agent' | 'other';

/** Gives a call its place in the run: the one that it had in an earlier leg, or else a new one. */
export type MatchEarlierCall = (key: string, lane: string, series: Series) => CallSlot;

const depthOf = (lane: string): number => lane.split('/').length;

/**
 * Identical calls differ only in where they were made, so each gets the next earlier call of its own lane, however
 * fast the other lanes go. It takes an unclaimed one from another lane only on a sign that calls have moved: a lane
 * has asked for other things than before, or an edit has taken the call into or out of a `parallel()`.
 */
export function createCallMatcher(earlier: Iterable<CallSlot>, scriptChanged: boolean): MatchEarlierCall {
  const byKey = new Map<string, Set<CallSlot>>();
  const byLane = new Map<string, Set<CallSlot>>();
  const byBoth = new Map<string, Set<CallSlot>>();
  const occurrences = new Map<string, number>();
  let [highest, lowest] = [0, 0];
  let departed = false;

  const indexesOf = ({ key, lane }: CallSlot): [Map<string, Set<CallSlot>>, string][] => [
    [byKey, key],
    [byLane, lane],
    [byBoth, key + lane],
  ];
  for (const slot of earlier) {
    for (const [index, name] of indexesOf(slot)) index.set(name, (index.get(name) ?? new Set()).add(slot));
    occurrences.set(slot.key, Math.max(slot.occurrence, occurrences.get(slot.key) ?? 0));
    [highest, lowest] = [Math.max(highest, slot.call), Math.min(lowest, slot.call)];
  }

  return (key, lane, series) => {
    const [own] = byBoth.get(key + lane) ?? [];
    if (!own && byLane.get(lane)?.size) departed = true;
    const [other] = byKey.get(key) ?? [];
    const moved = other && (departed || (scriptChanged && depthOf(other.lane) !== depthOf(lane)));
    const slot = own ?? (moved ? other : undefined);
    if (slot) {
      for (const [index, name] of indexesOf(slot)) index.get(name)?.delete(slot);
      return { ...slot, lane };
    }
    const occurrence = (occurrences.get(key) ?? 0) + 1;
    occurrences.set(key, occurrence);
    return { call: series === 'agent' ? ++highest : --lowest, key, occurrence, lane };
  };
}
