import { expect } from 'chai';
import { judge } from '../../../src/compare/history/judge.ts';

const LEVELS = { '+': 'supported', '~': 'partial', '-': 'unsupported', '?': 'not_checked' };

/** One sign for each release from 1.0.0 on. `?` saw nothing, and `!` did not start. */
const history = (signs, verified, claim) =>
  judge(
    [...signs].map((sign, at) => ({
      version: `1.${at}.0`,
      problem: sign === '!' ? 'It does not start.' : undefined,
      cells: '?!'.includes(sign) ? {} : { resume: { observed: LEVELS[sign] } },
    })),
    { verified, dimensions: [{ name: 'resume', claim }] },
  );

describe('the judge of a history', () => {
  for (const [name, seen, verified, claim, statuses, changes] of [
    ['finds no change where all works', '+++', '9.0.0', 'supported', '+++', []],
    ['blames no release that is older than any proof', '--+', '9.0.0', 'supported', '??+', []],
    ['blames the verified release and later ones', '---', '1.1.0', 'supported', '?--', []],
    ['has no proof without a verified release', '-~', undefined, 'supported', '??', []],
    ['has none from a verified release that is no version', '-', 'nightly', 'supported', '?', []],
    ['orders versions by number', '-----------', '1.10.0', 'supported', '??????????-', []],
    ['counts a partial level that was all that was claimed', '~~', '9.0.0', 'partial', '~~', []],
    ['finds a loss', '+~', '9.0.0', 'supported', '+~', ['lost 1.0.0 1.1.0']],
    ['finds a gain', '~+', '9.0.0', 'partial', '~+', ['gained 1.0.0 1.1.0']],
    [
      'tells a loss once, and its mending',
      '+--+',
      '9.0.0',
      'supported',
      '+--+',
      ['lost 1.0.0 1.1.0', 'gained 1.2.0 1.3.0'],
    ],
    [
      'dates a loss from the last release that was checked',
      '+?!-',
      '9.0.0',
      'supported',
      '+?!-',
      ['lost 1.0.0 1.3.0'],
    ],
    ['makes no change of a gap', '+?!+', '1.0.0', 'supported', '+?!+', []],
  ]) {
    it(name, () => {
      const releases = history(seen, verified, claim);
      expect(releases.map(({ cells }) => cells.resume?.status)).to.eql(
        [...statuses].map((sign) => LEVELS[sign]),
      );
      const told = releases.flatMap((release) =>
        release.changes.map(({ lost, since }) => `${lost ? 'lost' : 'gained'} ${since} ${release.version}`),
      );
      expect(told).to.eql(changes);
    });
  }

  it('keeps what it saw beside a cell that does not count', () => {
    const [{ cells }] = history('-', '9.0.0', 'supported');
    expect(cells.resume).to.include({ status: 'not_checked', observed: 'unsupported' });
  });
});
