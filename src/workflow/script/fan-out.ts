import { HarnError } from '../../base/errors/harn-error.js';
import { faultOf } from '../input.js';
import type { Leg } from '../leg.js';

type FanOutLeg = Pick<Leg, 'calls' | 'journal' | 'signal'>;

type ScriptFunction = (...args: unknown[]) => unknown;

export async function runParallel(leg: FanOutLeg, thunks: unknown): Promise<unknown[]> {
  const steps = functions(listOf(thunks, 'parallel()'), 'parallel() takes functions');
  return fanOut(leg, steps, (thunk) => thunk());
}

export async function runPipeline(leg: FanOutLeg, items: unknown, stages: unknown[]): Promise<unknown[]> {
  const steps = functions(stages, 'pipeline() takes functions as its stages');
  return fanOut(leg, listOf(items, 'pipeline()'), async (item, index) => {
    let value = item;
    for (const step of steps) {
      value = await step(value, item, index);
      leg.signal.throwIfAborted();
    }
    return value;
  });
}

/** Each item runs in a lane named by its index, which every call made for it inherits. */
function fanOut<Item>(
  leg: FanOutLeg,
  items: Item[],
  work: (item: Item, index: number) => unknown,
): Promise<unknown[]> {
  const parent = leg.calls.lanes.getStore() ?? '';
  return Promise.all(
    items.map(async (item, index) => {
      const lane = `${parent}/${index}`;
      try {
        return await leg.calls.lanes.run(lane, work, item, index);
      } catch (thrown) {
        // A script must not go on to act on a list of nulls because the run was stopped.
        if (leg.signal.aborted) return new Promise(() => {});
        leg.journal.record({ type: 'item_failed', lane, error: faultOf(thrown) });
        return null;
      }
    }),
  );
}

function listOf(value: unknown, caller: string): unknown[] {
  if (typeof value === 'object' && value !== null && Symbol.iterator in value)
    return [...(value as unknown[])];
  throw new HarnError('usage', `${caller} takes an array first.`, { hint: 'Is an await missing?' });
}

function functions(values: unknown[], rule: string): ScriptFunction[] {
  if (values.every((value): value is ScriptFunction => typeof value === 'function')) return values;
  throw new HarnError('usage', `${rule}.`, { hint: 'Write () => agent(…), and not agent(…).' });
}
