import { expect } from 'chai';
import { withChanges } from '../../src/lab/project.ts';
import { hostWith } from '../support/fake-host.js';

describe('the machine with a changed file', () => {
  for (const [name, real, changed, mark] of [
    ['loses its byte order mark', '\ufeff{}', [['/a', '{}']], undefined],
    ['gains one', '{}', [['/a', '\ufeff{}']], 'utf-8'],
    ['lies beside one that has a mark', '\ufeff{}', [['/b', '{}']], 'utf-8'],
  ])
    it(`reads as the real one would, where the file ${name}`, () => {
      const { readFile, markOf } = withChanges(hostWith({ '/a': real }), new Map(changed));
      expect([readFile('/a'), markOf('/a')]).to.eql(['{}', mark]);
    });
});
