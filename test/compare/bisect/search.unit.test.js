import { expect } from 'chai';
import fc from 'fast-check';
import { search } from '../../../src/compare/bisect/search.ts';

const versionsOf = (count) => Array.from({ length: count }, (_, at) => String(at));
const searchWith = (count, verdictOf) =>
  search(versionsOf(count), async (version) => ({ verdict: verdictOf(Number(version)) }));
const SEEDED = { seed: 14, numRuns: 300 };

/** A number of releases, and the first bad one. */
const ranges = fc
  .integer({ min: 2, max: 300 })
  .chain((count) => fc.record({ count: fc.constant(count), first: fc.integer({ min: 1, max: count - 1 }) }));

describe('the search of a bisect', () => {
  it('finds the boundary in a logarithmic number of steps, after both ends and before two more checks of it', () =>
    fc.assert(
      fc.asyncProperty(ranges, async ({ count, first }) => {
        const found = await searchWith(count, (at) => (at < first ? 'good' : 'bad'));
        const [lastGood, firstBad] = [String(first - 1), String(first)];
        expect(found).to.include({ outcome: 'found', lastGood, firstBad });
        const tried = found.steps.map(({ version }) => version);
        expect(tried.slice(0, 2)).to.eql(['0', String(count - 1)]);
        expect(tried.slice(-4)).to.eql([lastGood, firstBad, lastGood, firstBad]);
        expect(tried.length - 6).to.be.at.most(Math.ceil(Math.log2(count - 1)));
      }),
      SEEDED,
    ));

  it('steps round what cannot be judged, and names exactly the releases that may be the first bad one', () =>
    fc.assert(
      fc.asyncProperty(
        ranges,
        fc.array(fc.boolean(), { minLength: 300, maxLength: 300 }),
        async ({ count, first }, mask) => {
          const isSkipped = (at) => at > 0 && at < count - 1 && mask[at];
          const found = await searchWith(count, (at) =>
            isSkipped(at) ? 'skip' : at < first ? 'good' : 'bad',
          );
          let [good, bad] = [first - 1, first];
          while (isSkipped(good)) good--;
          while (isSkipped(bad)) bad++;
          expect(found).to.deep.include(
            bad - good === 1
              ? { outcome: 'found', lastGood: String(good), firstBad: String(bad), candidates: [] }
              : {
                  outcome: 'not_narrowed',
                  lastGood: String(good),
                  firstBad: null,
                  candidates: versionsOf(bad + 1).slice(good + 1),
                },
          );
          expect(found.steps.length - found.skipped.length - 6).to.be.at.most(
            Math.ceil(Math.log2(count - 1)),
          );
        },
      ),
      SEEDED,
    ));

  it('names no wrong release when any one answer is a lie', () =>
    fc.assert(
      fc.asyncProperty(ranges, fc.nat(14), async ({ count, first }, lie) => {
        let asked = 0;
        const found = await searchWith(count, (at) => (at < first !== (asked++ === lie) ? 'good' : 'bad'));
        expect(found).to.include(
          lie < asked
            ? { outcome: 'flaky', lastGood: null, firstBad: null }
            : { outcome: 'found', firstBad: String(first) },
        );
      }),
      SEEDED,
    ));

  for (const { verdict, outcome, tried } of [
    { verdict: 'bad', outcome: 'good_is_bad', tried: ['0', '0'] },
    { verdict: 'good', outcome: 'bad_is_good', tried: ['0', '9', '9'] },
    { verdict: 'skip', outcome: 'end_skipped', tried: ['0'] },
  ]) {
    it(`ends as ${outcome} when every answer is ${verdict}`, async () => {
      const found = await searchWith(10, () => verdict);
      expect(found).to.include({ outcome, lastGood: null, firstBad: null });
      expect(found.steps.map(({ version }) => version)).to.eql(tried);
    });
  }
});
