import { expect } from 'chai';
import { tell } from '../../../src/cli/render/workflow/log-words.ts';
import { shortName } from '../../../src/cli/render/workflow/parts.ts';

describe('the views of a run', () => {
  it("name the subagent that made a call, and keep a diff's columns", () => {
    const input = { paths: ['a'], diff: '-one\n+two\n' };
    expect(tell({ type: 'tool', name: 'edit', status: 'running', subagent: 'fixer', input }).text).to.equal(
      '[subagent fixer] edit: ["a"]\ndiff:\n-one\n+two',
    );
  });

  it('open a call with its subject, and name a switch or a number wherever it stands', () => {
    const told = (input) => tell({ type: 'tool', name: 'Edit', status: 'running', input }).text;
    expect([told({ replace_all: false, file_path: 'sum.js' }), told({ limit: 5 })]).to.eql([
      'Edit: sum.js\nreplace_all: false',
      'Edit: limit: 5',
    ]);
  });

  it('shorten a label in its middle, so that similar ones can be told apart', () => {
    const labels = ['fix', 'review src/components/widgets/module-131.ts', '日本語'.repeat(9)];
    expect(labels.map((label) => shortName({ call: 134, label }, 24))).to.eql([
      '#134 fix',
      '#134 review…odule-131.ts',
      '#134 日本語…日本語日本語',
    ]);
  });
});
