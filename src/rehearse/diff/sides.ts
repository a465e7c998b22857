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
