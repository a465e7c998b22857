import { expect } from 'chai';
import { REASONS } from '../../../src/catalog/records/status.ts';
import { CASES } from './status.support.js';

describe('when a record stops counting', () => {
  it('has a case for every reason', () => {
    expect([...new Set(CASES.map(([, reason]) => reason)), 'adapter_missing']).to.have.members(
      Object.keys(REASONS),
    );
  });
});
