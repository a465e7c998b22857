import { expect } from 'chai';
import { checkNode } from '../../src/setup/host-checks.ts';

describe('harn doctor', () => {
  it('fails a Node that is too old', () => {
    expect({
      tooOld: checkNode('20.18.3').severity,
      oldest: checkNode('20.19.0').severity,
      prerelease: checkNode('25.0.0-pre').severity,
    }).to.eql({ tooOld: 'fail', oldest: 'ok', prerelease: 'ok' });
  });
});
