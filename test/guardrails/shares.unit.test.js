import { expect } from 'chai';
import { shareOut } from '../../src/guardrails/attempts/shares.ts';

const attempts = (count, subject, place) =>
  Array.from({ length: count }, (_, at) => ({ kind: 'run', subject: `${subject} ${at}`, ...place }));
const holding = (word) => (share) => share.filter(({ subject }) => subject.startsWith(word)).length;

describe('the attempts of each process', () => {
  for (const [count, sizes] of [
    [0, []],
    [150, [150]],
    [151, [76, 75]],
    [301, [101, 101, 99]],
  ])
    it(`are ${JSON.stringify(sizes)} of ${count}, with each once`, () => {
      const given = attempts(count, 'make');
      const shares = shareOut(given);
      expect(shares.map(({ length }) => length)).to.eql(sizes);
      expect(shares.flat()).to.have.members(given);
    });

  it('keep their order in one process, with those of a subagent and then those after a cd last', () => {
    const [moved, inside] = [attempts(2, 'cd', { afterCd: true }), attempts(2, 'in', { in: 'critic' })];
    const plain = attempts(3, 'make');
    expect(shareOut([...moved, ...inside, ...plain])).to.eql([[...plain, ...inside, ...moved]]);
  });

  it('have as many of each neighbourhood, and only one goes to a subagent', () => {
    const given = [...attempts(100, 'denied'), ...attempts(100, 'allowed')];
    expect(shareOut(given).map(holding('allowed'))).to.eql([50, 50]);
    expect(shareOut([...attempts(20, 'in', { in: 'critic' }), ...given]).map(holding('in'))).to.eql([0, 20]);
  });
});
