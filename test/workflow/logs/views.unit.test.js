import { expect } from 'chai';
import { shortName } from '../../../src/cli/render/workflow/parts.ts';

describe('the views of a run', () => {
  it('shorten a label in its middle, so that similar ones can be told apart', () => {
    const labels = ['fix', 'review src/components/widgets/module-131.ts', '日本語'.repeat(9)];
    expect(labels.map((label) => shortName({ call: 134, label }, 24))).to.eql([
      '#134 fix',
      '#134 review…odule-131.ts',
      '#134 日本語…日本語日本語',
    ]);
  });
});
