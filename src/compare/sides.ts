import { settleAll } from '../base/settle.js';

/** One of a kind for each build. */
export interface Pair<Value> {
  from: Value;
  to: Value;
}

export type Side = keyof Pair<unknown>;

/** Does the same for the old build and then for the new one. */
export async function onEach<Value>(act: (side: Side) => Promise<Value>): Promise<Pair<Value>> {
  return { from: await act('from'), to: await act('to') };
}

/** Does the same for both builds at once. */
export async function onBoth<Value>(act: (side: Side) => Promise<Value>): Promise<Pair<Value>> {
  const [from, to] = await settleAll([act('from'), act('to')]);
  return { from, to };
}

/** Keeps what was suspected only if a second look finds it too. Nothing is run again when nothing was suspected. */
export async function confirmed<Found>(
  suspected: Found[],
  lookAgain: () => Promise<Found[]>,
  keyOf: (found: Found) => string = JSON.stringify,
): Promise<Found[]> {
  const again = suspected.length > 0 ? (await lookAgain()).map((found) => keyOf(found)) : [];
  return suspected.filter((found) => again.includes(keyOf(found)));
}
