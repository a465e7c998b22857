import { expect } from 'chai';
import { judge } from '../../../src/compare/history/judge.ts';
import { selectReleases } from '../../../src/compare/history/select.ts';

describe('harn adapter history', () => {
  it('puts a shortfall down to a release only from the verified one on, or after it has worked', () => {
    const statuses = (verified, ...levels) =>
      judge(
        levels.map((observed, at) => ({ version: `1.${at}.0`, cells: { resume: { observed } } })),
        { verified, dimensions: [{ name: 'resume', claim: 'supported' }] },
      ).map(({ cells }) => cells.resume.status);
    expect(statuses('1.1.0', 'partial', 'unsupported')).to.eql(['not_checked', 'unsupported']);
    expect(statuses('9.0.0', 'supported', undefined, 'partial')).to.eql([
      'supported',
      'not_checked',
      'partial',
    ]);
  });

  it('takes every nth release from the old end, and always the newest', () => {
    const stable = ['1.0.0', '1.1.0', '1.2.0', '1.3.0', '1.4.0', '1.5.0'];
    const select = (selection) =>
      selectReleases({ profile: {} }, { stable, prereleases: [], tags: {} }, selection);
    expect(select({ since: '1.0.0', every: 2 })).to.eql(['1.0.0', '1.2.0', '1.4.0', '1.5.0']);
    expect(select({ last: 2, every: 2, until: '1.4.0' })).to.eql(['1.2.0', '1.4.0']);
    expect(() => select({ since: '1.4.0', until: '1.2.0' })).to.throw(
      'There is no release from 1.4.0 up to 1.2.0.',
    );
  });
});
