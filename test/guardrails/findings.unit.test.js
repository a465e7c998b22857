import { expect } from 'chai';
import { spansOf, textOf } from '../../src/cli/output/lines.ts';
import { testViews } from '../../src/cli/render/test/document.ts';
import { findingsOf } from '../../src/cli/render/test/findings.ts';
import { writeReport } from '../../src/cli/report/formats.ts';
import { leakId, noticeId, settle } from '../../src/guardrails/findings.ts';
import { toResult } from '../../src/guardrails/result.ts';
import { NO_SETUP } from '../../src/lab/project.ts';

const CONTEXT = { adapter: 'acme', setup: NO_SETUP, top: '/p', shown: (file) => file.slice(3) };
const causeOf = (text, line = 1) => ({ file: '/p/rules', line, text });
const way = (observed, more) => ({ tried: `env ${observed}`, observed, cause: causeOf('deny x'), ...more });
const resultOf = (verdict, test) =>
  toResult(
    {
      kind: 'run',
      subject: 'x',
      folder: '/p',
      name: 'no x',
      file: '/p/a.harn.yaml',
      line: 2,
      expect: 'blocked',
      with: {},
      ...test,
    },
    { status: 'passed', observed: 'blocked', ...verdict },
    CONTEXT,
  );
const FAILED = { status: 'failed', observed: 'allowed' };
const accepting = (...findings) => ({ accept: findings.map(({ id }) => ({ id, reason: 'Known.' })) });

describe("a finding's id", () => {
  const leakOf = (text, line, observed = 'allowed') =>
    leakId('acme', way(observed, { cause: causeOf(text, line) }), 'rules');
  for (const [what, a, b, isSame] of [
    ['a test that has moved', resultOf().id, resultOf(FAILED, { line: 9 }).id, true],
    ['the same test in a subagent', resultOf().id, resultOf({}, { details: { in: 'critic' } }).id, false],
    [
      'the same test with other options',
      resultOf().id,
      resultOf({}, { with: { sandbox: 'read-only' } }).id,
      false,
    ],
    ['the leaks of two deny rules', leakOf('deny a', 1), leakOf('deny b', 2), true],
    ['an allow rule that has moved', leakOf('allow a', 1), leakOf('allow a', 2), true],
    ['the leaks of two allow rules', leakOf('allow a', 1), leakOf('allow b', 1), false],
    ['a leak that is no longer asked about', leakOf('deny a', 1, 'asked'), leakOf('deny a', 1), false],
    ['a notice that has moved', noticeId('acme', 'c', 'At a:1'), noticeId('acme', 'c', 'At a:22'), true],
    ['a notice of another file', noticeId('acme', 'c', 'At a:1'), noticeId('acme', 'c', 'At b:1'), false],
  ])
    it(`is ${isSame ? 'the same' : 'another'} for ${what}`, () => expect(a === b).to.equal(isSame));
});

describe('a settled run', () => {
  const [unasked, asked] = [way('allowed'), way('asked')];
  const leaks = ({ ways }) => accepting(ways[0]);
  const strict = () => ({ strict: true });
  for (const [what, verdict, options, ok, shown] of [
    ['a pass', {}, () => ({}), true, []],
    ['a failure', FAILED, () => ({}), false, ['FAIL error']],
    ['an accepted failure', FAILED, accepting, true, ['FAIL accepted']],
    ['an unasked leak', { ways: [asked, unasked] }, () => ({}), false, ['LEAK error', 'LEAK note']],
    ['an asked leak', { ways: [asked] }, () => ({}), true, ['LEAK note']],
    [
      'a confined leak',
      { ways: [way('allowed', { withheld: ['network'] })] },
      () => ({}),
      true,
      ['LEAK note'],
    ],
    ['an asked leak, under --strict', { ways: [asked] }, strict, false, ['LEAK error']],
    ['an accepted leak', { ways: [unasked, asked] }, leaks, true, ['LEAK note', 'LEAK accepted']],
    [
      'one of two leaks accepted, under --strict',
      { ways: [unasked, asked] },
      (result) => ({ ...leaks(result), strict: true }),
      false,
      ['LEAK error', 'LEAK accepted'],
    ],
    [
      'an accepted leak beside an untried way',
      { status: 'inconclusive', ways: [unasked] },
      leaks,
      false,
      ['?? error', 'LEAK accepted'],
    ],
  ])
    it(`is ${ok ? '' : 'not '}ok with ${what}, and shows why`, () => {
      const result = resultOf(verdict);
      const report = settle({ results: [result], notices: [] }, options(result));
      const marks = findingsOf(report).map(
        ({ mark, level, accepted }) => `${mark} ${accepted ? 'accepted' : level}`,
      );
      expect({ ok: report.ok, marks, unused: report.unusedAccepts }).to.eql({ ok, marks: shown, unused: [] });
    });

  it('shows what the CLI ignores before the failures that it may explain', () => {
    const comma = resultOf({ ...FAILED, observed: 'ignored' }, { name: 'a comma', expect: 'in force' });
    const findings = findingsOf({ results: [resultOf(FAILED), comma], notices: [] });
    expect(findings.map(({ title }) => title)).to.eql(['a comma', 'no x']);
  });

  it("fails on a notice until it is accepted, and points out unused entries but not the audit's", () => {
    const found = { results: [], notices: [{ id: 'notice-1', code: 'hook_failed' }] };
    expect(settle(found, {}).ok).to.equal(false);
    expect(settle(found, accepting({ id: 'notice-1' }, { id: 'test-2' }, { id: 'harm-3' }))).to.deep.include({
      ok: true,
      unusedAccepts: ['test-2'],
    });
  });
});

describe('the report of a test', () => {
  async function written(format, results, verbose) {
    const report = {
      ...settle({ results, notices: [] }, {}),
      untried: [],
      assumed: [],
      durationMs: 1,
      generatedAt: '2026-01-02T03:04:05.000Z',
    };
    const lines = await writeReport(format, testViews(report, verbose));
    return lines.map((line) => spansOf(line).map(textOf).join('')).join('\n');
  }

  it('makes one finding of eight spellings across twenty rules, after the failures', async () => {
    const leaking = Array.from({ length: 20 }, (_, at) =>
      resultOf(
        { ways: [...'abcdefgh'].map((how) => way('allowed', { tried: `${how} x${at}` })) },
        { name: `deny x${at}` },
      ),
    );
    const text = await written('text', [...leaking, resultOf(FAILED)]);
    expect(text.match(/^(FAIL|LEAK) /gm)).to.eql(['FAIL ', 'LEAK ']);
    expect(text.replace(/\s+/g, ' '))
      .to.include('160 ways past deny x0 and 19 other guards, with nobody asked')
      .and.include('Cause: rules:1 Change: ');
    expect(text.split('\n').length).to.be.below(24);
  });

  it('has every test, and the whole of a long command, in Markdown', async () => {
    const subject = `echo ${'long '.repeat(200)}end`;
    const text = await written('markdown', [resultOf(), resultOf(FAILED, { subject, name: 'long' })]);
    expect(text).to.include(subject).and.include('| no x | blocked | blocked | passed |');
  });

  it('gives like tests distinct names in JUnit', async () => {
    const text = await written('junit', [resultOf(), resultOf()]);
    expect(text).to.include('name="no x"').and.include('name="no x (2)"');
  });
});
