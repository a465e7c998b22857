import { setImmediate as nextTurn } from 'node:timers/promises';

/** Waits until nothing with a lower `rank` waits, then loads a value and hands it over. */
export type DeliverInOrder = <Value>(rank: number, load: () => Value | Promise<Value>) => Promise<Value>;

/**
 * Hands outcomes to the script in the order of the journal, one to each turn of the event loop. A resumed script
 * thus hears them in the order that it first did, and makes its next calls in that order too, even under a plain
 * `Promise.all`, which has no lanes.
 */
export function createOrderedDelivery(): DeliverInOrder {
  /** By falling rank. */
  const waiting: { rank: number; admit(): Promise<void> }[] = [];
  let delivering = false;

  const deliverAll = async (): Promise<void> => {
    delivering = true;
    for (await nextTurn(); waiting.length > 0; await nextTurn()) await waiting.pop()?.admit();
    delivering = false;
  };
  const placeOf = (rank: number): number => {
    let [low, high] = [0, waiting.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((waiting[middle]?.rank ?? 0) > rank) low = middle + 1;
      else high = middle;
    }
    return low;
  };

  return (rank, load) =>
    new Promise((resolve, reject) => {
      const admit = (): Promise<void> => Promise.resolve().then(load).then(resolve, reject);
      waiting.splice(placeOf(rank), 0, { rank, admit });
      if (!delivering) void deliverAll();
    });
}
