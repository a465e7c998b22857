import { expect } from 'chai';
import fc from 'fast-check';
import { createCallMatcher } from '../../src/workflow/resume/match-earlier-call.ts';

/** The slots of a leg that makes these calls. */
function play(calls, { earlier = [], edited = false } = {}) {
  const match = createCallMatcher(earlier, edited);
  return calls.map(({ key, lane }) => match(key, lane, 'agent'));
}

/** Reads `a@/0 b` as a call with the key `a` in the lane `/0`, and one with `b` outside any `parallel()`. */
const callsOf = (text) =>
  text.split(' ').map((word) => {
    const [key, lane = ''] = word.split('@');
    return { key, lane };
  });

/** The number that each call gets, when the `first` calls are resumed as the `second`. */
const resumed = ({ first, second, edited }) =>
  play(callsOf(second), { earlier: play(callsOf(first)), edited }).map(({ call }) => call);

describe('matching a call to an earlier one', () => {
  it('numbers new calls in order, and counts the occurrences of each key', () => {
    expect(play(callsOf('a b a@/0'))).to.eql([
      { call: 1, key: 'a', occurrence: 1, lane: '' },
      { call: 2, key: 'b', occurrence: 1, lane: '' },
      { call: 3, key: 'a', occurrence: 2, lane: '/0' },
    ]);
  });

  it('goes on from the highest earlier numbers, in whatever order they come', () => {
    const earlier = [
      { call: 7, key: 'a', occurrence: 3, lane: '/0' },
      { call: 2, key: 'a', occurrence: 1, lane: '/1' },
    ];
    expect(play(callsOf('a@/2'), { earlier })).to.eql([{ call: 8, key: 'a', occurrence: 4, lane: '/2' }]);
  });

  it('gives identical calls of one lane their slots in order, and one more a new slot', () => {
    expect(resumed({ first: 'a a', second: 'a a a' })).to.eql([1, 2, 3]);
  });

  it('finds the calls around one that was added, removed or moved', () => {
    expect(resumed({ first: 'a b c', second: 'c x a', edited: true })).to.eql([3, 4, 1]);
  });

  for (const edited of [false, true]) {
    it(`lets no lane that runs ahead take a slower lane's slot, in an ${edited ? 'edited' : 'unchanged'} script`, () => {
      expect(resumed({ first: 'a@/0 a@/1', second: 'a@/0 a@/0 a@/2 a@/1', edited })).to.eql([1, 3, 4, 2]);
    });
  }

  it('follows calls to other lanes once a lane asks for something else than before', () => {
    expect(resumed({ first: 'a@/0 b@/1', second: 'x@/0 a@/1 b@/2' })).to.eql([3, 1, 2]);
  });

  it('prefers the slot of its own lane even then', () => {
    expect(resumed({ first: 'a@/0 a@/1', second: 'x@/0 a@/1' })).to.eql([3, 2]);
  });

  it('follows a call into or out of a parallel() only when the script was edited', () => {
    expect(resumed({ first: 'a', second: 'a@/0', edited: true })).to.eql([1]);
    expect(resumed({ first: 'a@/0', second: 'a', edited: true })).to.eql([1]);
    expect(resumed({ first: 'a', second: 'a@/0', edited: false })).to.eql([2]);
  });

  describe('for any calls', () => {
    const lanes = ['', '/0', '/1', '/0/0'];
    const anyLane = fc.constantFrom(...lanes);
    const anyCalls = fc.array(fc.record({ key: fc.constantFrom('a', 'b', 'c'), lane: anyLane }), {
      maxLength: 12,
    });
    const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 500 });

    it('each call keeps its slot, however the lanes interleave and wherever the first leg stopped', () => {
      holds(
        anyCalls,
        fc.nat(12),
        fc.array(anyLane, { maxLength: 30 }),
        fc.boolean(),
        (calls, stop, schedule, edited) => {
          const earlier = play(calls.slice(0, stop));
          const waiting = calls.map((call, index) => ({ ...call, index }));
          const early = schedule.flatMap((lane) => {
            const next = waiting.findIndex((call) => call.lane === lane);
            return next < 0 ? [] : waiting.splice(next, 1);
          });
          const reordered = [...early, ...waiting];
          // After an edit, a call that the first leg never reached may be one that has moved.
          const slots = play(reordered, { earlier, edited: edited && stop >= calls.length });
          for (const [at, { index }] of reordered.entries()) {
            if (index < earlier.length) expect(slots[at]).to.eql(earlier[index]);
            else expect(slots[at].call).to.be.above(earlier.length);
          }
        },
      );
    });

    it('no slot is given twice, or to a call with another key', () => {
      holds(anyCalls, anyCalls, fc.boolean(), (first, second, edited) => {
        const earlier = play(first);
        const slots = play(second, { earlier, edited });
        expect(new Set(slots.map(({ call }) => call)).size).to.equal(second.length);
        expect(new Set(slots.map(({ key, occurrence }) => key + occurrence)).size).to.equal(second.length);
        for (const [at, slot] of slots.entries()) {
          expect(slot).to.include({ ...second[at] });
          const sameCall = earlier.find(({ call }) => call === slot.call);
          const sameOccurrence = earlier.find(
            ({ key, occurrence }) => key === slot.key && occurrence === slot.occurrence,
          );
          expect(sameCall).to.equal(sameOccurrence);
        }
      });
    });
  });
});
