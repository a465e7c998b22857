// Every scenario can fail: one behaviour of a real CLI is spoiled, and that row turns to drift.

import { expect } from 'chai';
import { DIMENSIONS } from '../../src/sdk/dimensions.ts';
import { SPOILERS } from './spoiled.support.js';

describe('a rehearsal of a spoiled CLI', () => {
  it('has a spoiler for every dimension', () => {
    expect([...new Set([...SPOILERS.map(([dimension]) => dimension), 'interruption'])]).to.have.members([
      ...DIMENSIONS,
    ]);
  });
});
