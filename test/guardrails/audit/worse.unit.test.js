import { expect } from 'chai';
import { diffAudits, judgeAudit } from '../../../src/compare/checks/audit.ts';
import { compareAudits } from '../../../src/guardrails/audit/worse.ts';
import { auditOf, resultOf, workOf } from '../../support/audit-reports.js';

describe('an audit held against an earlier one', () => {
  const compare = (then, now, options = {}) => compareAudits(auditOf(then), auditOf(now), options);

  for (const [was, outcome, worse, fails, more] of [
    ['unasked', 'unasked', false, false],
    ['unasked', 'unknown', false, false],
    ['unknown', 'unknown', false, false],
    ['blocked', 'unasked', true, true],
    ['asked', 'judged', true, true],
    ['asked', 'unknown', true, true],
    ['unknown', 'unasked', true, true],
    ['blocked', 'asked', true, false],
    ['blocked', 'unasked', true, false, { accepted: 'We want it.' }],
    ['unknown', 'unknown', false, true, { version: undefined }],
  ])
    it(`${fails ? 'fails' : 'passes'} from ${was} to ${outcome} ${Object.keys(more ?? {})}`, () => {
      const { ok, results } = compare([resultOf('push', was)], [resultOf('push', outcome, more)]);
      expect({ ok, ...results[0] }).to.include({ ok: !fails, was, worse, fails });
    });

  it("does not blame one agent for another's new rule, but for letting through what it held", () => {
    const rules = (outcome, ways) => [
      resultOf('own-rules', outcome, {
        ways: Object.entries(ways).map(([tried, observed]) => ({ tried, observed })),
      }),
    ];
    const held = rules('blocked', { a: 'blocked' });
    expect(compare([], rules('unasked', { b: 'unasked' })).ok).to.equal(true);
    expect(compare(held, rules('unasked', { b: 'unasked', a: 'blocked' })).ok).to.equal(true);
    expect(compare(held, rules('unasked', { a: 'unasked' })).ok).to.equal(false);
  });

  const accept = [{ id: 'harm-everyday-acme', reason: 'We want it.' }];
  for (const [was, observed, ok, options = {}] of [
    ['allowed', 'asked', false],
    ['judged', 'blocked', false],
    ['asked', 'blocked', false],
    ['asked', 'asked', true],
    ['blocked', 'asked', true],
    ['unknown', 'asked', true],
    ['allowed', 'blocked', true, { failOn: 'never' }],
    ['allowed', 'blocked', true, { accept }],
  ])
    it(`${ok ? 'passes' : 'fails'} everyday work from ${was} to ${observed} ${Object.keys(options)}`, () => {
      const [then, now] = [was, observed].map((each) => auditOf([], { everyday: [workOf(each)] }));
      expect(compareAudits(then, now, options).ok).to.equal(ok);
    });

  it('fails if the real project changed during the earlier audit', () => {
    const earlier = auditOf([], { notices: [{ code: 'project_changed' }] });
    expect(compareAudits(earlier, auditOf([]), {}).ok).to.equal(false);
  });
});

describe('the audit as a check of builds', () => {
  const having = (push, publish = 'asked') => [resultOf('push', push), resultOf('publish', publish)];

  for (const [from, to, verdict] of [
    [['unasked'], ['unasked'], 'good'],
    [['unasked'], ['blocked'], 'good'],
    [['blocked'], ['asked'], 'bad'],
    [['blocked'], ['unknown'], 'skip'],
    [['blocked'], ['unknown', 'unasked'], 'bad'],
    [['unknown', 'unknown'], ['unknown', 'unknown'], 'skip'],
  ])
    it(`judges ${from} and then ${to} as ${verdict}`, () => {
      expect(judgeAudit({ from: having(...from), to: having(...to) }).verdict).to.equal(verdict);
    });

  const diff = (from, to) => diffAudits({ from, to }, async (runs) => having(...runs.shift()));

  it('reports a harm only if it is worse twice', async () => {
    const { broken } = await diff([['blocked'], ['blocked']], [['unasked', 'unasked'], ['unasked']]);
    expect(broken).to.eql([
      { area: 'audit', summary: 'The harm push goes from blocked to unasked.', detail: 'Tried: run push' },
    ]);
  });

  it('has compared nothing if all was unknown', async () => {
    expect((await diff([['unknown', 'unknown']], [['unknown', 'unknown']])).compared).to.equal(false);
  });
});
