import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { pagesWithDimensions } from '../../scripts/lib/dimension-tables.js';
import { root } from '../../scripts/lib/project.js';
import { DEFINITIONS } from '../../src/rehearse/dimensions/index.ts';

const namesOf = (definitions) => definitions.map(({ name }) => name);

describe('the dimensions', () => {
  it('have distinct names, and so have their scenarios', () => {
    const scenarios = [...new Set(DEFINITIONS.map(({ scenario }) => scenario))];
    for (const names of [namesOf(DEFINITIONS), namesOf(scenarios)]) expect(names).to.eql([...new Set(names)]);
  });

  it('include each one of a stored record', () => {
    const record = JSON.parse(readFileSync(join(root, 'fixtures/formats/records/rehearsal.json'), 'utf8'));
    expect(namesOf(DEFINITIONS)).to.include.members(Object.keys(record.observations));
  });

  it('are in the docs as they are defined', () => {
    for (const { path, text } of pagesWithDimensions())
      expect(readFileSync(path, 'utf8'), 'Run: npm run schemas').to.equal(text);
  });
});
