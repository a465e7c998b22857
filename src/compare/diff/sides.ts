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

/** Does the same for both builds at once. Each cleans up after itself, so neither is abandoned when the other fails. */
export async function onBoth<Value>(act: (side: Side) => Promise<Value>): Promise<Pair<Value>> {
  const [from, to] = [act('from'), act('to')];
  await Promise.allSettled([from, to]);
  return { from: await from, to: await to };
}
