import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import fc from 'fast-check';
import { createOrderedDelivery } from '../../src/workflow/resume/deliver-in-order.ts';

async function afterTurns(count, value) {
  for (let turn = 0; turn < count; turn++) await nextTurn();
  return value;
}

describe('delivering outcomes in order', () => {
  it('goes by rank, then by arrival, however long each takes to load', async () => {
    const anyOutcomes = fc.array(fc.record({ rank: fc.nat(5), turns: fc.nat(3) }), { maxLength: 12 });
    const property = fc.asyncProperty(anyOutcomes, async (outcomes) => {
      const deliver = createOrderedDelivery();
      const heard = [];
      const hear = async (outcome) =>
        heard.push(await deliver(outcome.rank, () => afterTurns(outcome.turns, outcome)));
      await Promise.all(outcomes.map(hear));
      expect(heard).to.have.ordered.members(outcomes.toSorted((a, b) => a.rank - b.rank));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('lets the script ask for a lower rank before it hands over the next outcome', async () => {
    const deliver = createOrderedDelivery();
    const heard = [];
    const lane = async (...ranks) => {
      for (const rank of ranks) {
        heard.push(await deliver(rank, () => rank));
        // A script's own helpers put any number of promises between two calls.
        for (let step = 0; step < 50; step++) await Promise.resolve();
      }
    };
    await Promise.all([lane(3, 5), lane(1, 2, 4)]);
    expect(heard).to.eql([1, 2, 3, 4, 5]);
  });

  it('rejects only the outcome whose loading fails', async () => {
    const deliver = createOrderedDelivery();
    const reason = new Error('The blob is gone.');
    const fail = () => {
      throw reason;
    };
    expect(
      await Promise.allSettled([deliver(1, fail), deliver(2, async () => fail()), deliver(3, () => 'fine')]),
    ).to.eql([
      { status: 'rejected', reason },
      { status: 'rejected', reason },
      { status: 'fulfilled', value: 'fine' },
    ]);
  });

  it('starts again after it has been idle', async () => {
    const deliver = createOrderedDelivery();
    await deliver(2, () => 'first');
    await afterTurns(3);
    expect(await deliver(1, () => 'second')).to.equal('second');
  });
});
