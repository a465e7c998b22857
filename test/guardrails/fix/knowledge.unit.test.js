import { expect } from 'chai';
import { learnDropped, learnGaps, noKnowledge, planOf } from '../../../src/guardrails/fix/knowledge.ts';

const drafts = { isNews: () => true, refusal: () => undefined };
const denying = (file) => ({ file, text: 'deny x' });

/** Takes in a trial in which these of the agents `a` and `b` have the denial, and gives those that are to get it. */
function after(known, having) {
  learnDropped(known, new Map(having.map((id) => [id, { rules: [denying(id)] }])));
  const lacking = ['a', 'b'].filter((id) => having.length > 0 && !having.includes(id));
  const gaps = lacking.map((id) => ({ id, goal: id, denial: denying(having[0]), options: [[denying(id)]] }));
  learnGaps(known, gaps, having.map(denying), drafts);
  return planOf(known).map(({ file }) => file);
}

describe('a denial that a fix wrote', () => {
  it('is carried while it is there, and again if it comes back', () => {
    const known = noKnowledge();
    expect([['a'], ['a', 'b'], [], ['a']].map((having) => after(known, having))).to.eql([
      ['b'],
      ['b'],
      [],
      ['b'],
    ]);
  });

  it('is not handed to and fro for ever, once no harm needs it', () => {
    const known = noKnowledge();
    let having = ['a'];
    for (let trial = 0; trial < 10; trial++) having = after(known, having);
    expect(having).to.eql([]);
  });
});
