import { expect } from 'chai';
import { diffCommand } from '../../../src/compare/checks/command-diff.ts';
import { diffTests } from '../../../src/compare/checks/tests.ts';
import { judgeRounds } from '../../../src/compare/diff/capabilities/capabilities.ts';
import { changedIn, onlyIn } from '../../../src/compare/diff/capabilities/differences.ts';
import { reportOf } from '../../../src/compare/diff/diff.ts';
import { isFlawless, lostFacts } from '../../../src/compare/diff/one-shot/facts.ts';

const LEVELS = { '+': 'supported', '~': 'partial', '-': 'unsupported' };

/** `+-` is a round with the old build's sign and the new one's. `?` could not run, and `.` was not tried. */
const roundsOf = (text, sample) =>
  text.split(' ').map(([from, to]) => ({ from: sample(from), to: sample(to) }));
const unseenOf = (sign, name) => (sign === '?' ? { [name]: { note: 'It hung.' } } : {});

describe("a diff's judge of capabilities", () => {
  const sample = (sign) => ({
    seen: LEVELS[sign] ? { resume: { observed: LEVELS[sign] } } : unseenOf(sign, 'resume'),
  });
  for (const [name, rounds, isChanged] of [
    ['the same verdict', '++', false],
    ['a loss that repeats', '+- +-', true],
    ['a gain that repeats', '~+ ~+', true],
    ['a loss that does not repeat', '+- +- ++', false],
    ['a loss from an old build that wavers', '+- --', false],
    ['a loss that a later round did not try', '+- ..', true],
    ['a row that worked and can no longer run', '+? +?', true],
    ['a row that never worked and can no longer run', '-? -?', false],
    ['a row that could not run on the old build', '?- ?-', false],
  ]) {
    it(`${isChanged ? 'counts' : 'passes over'} ${name}`, () => {
      expect(changedIn(roundsOf(rounds, sample))).to.eql(isChanged ? ['resume'] : []);
    });
  }
});

describe("a diff's judge of events", () => {
  const trait = { key: 'start', scenarios: ['plainTurn'] };
  const sample = (sign) => ({
    traits: sign === '+' ? [trait] : [],
    seen: unseenOf(sign, 'invocation'),
  });
  for (const [name, rounds, sides] of [
    ['an event that is gone in every round', '+- +-', ['from']],
    ['an event that is new in every round', '-+ -+', ['to']],
    ['one that the new build showed once', '+- ++', []],
    ['one that the old build left out once', '+- --', []],
    ['one whose scenario was cut short on the other build', '+? +?', []],
  ]) {
    it(`${sides.length > 0 ? 'counts' : 'passes over'} ${name}`, () => {
      expect(['from', 'to'].filter((side) => onlyIn(side, roundsOf(rounds, sample)).length > 0)).to.eql(
        sides,
      );
    });
  }
});

describe("a diff's judge of one-shot uses", () => {
  const useRun = (more) => ({
    run: {},
    context: { prompt: 'Question?', answer: 'Answer.' },
    requests: [{ holds: () => true }],
    stdout: 'Answer.\n',
    stderr: '',
    exitCode: 0,
    checks: {},
    lingeredMs: 0,
    ...more,
  });
  const json = { stdout: '{"type":"done","text":"Answer."}' };
  const refused = (exitCode) => ({ run: { status: 400 }, stdout: '', exitCode });
  const hook = (holds) => ({ checks: { 'the hook is skipped': holds } });
  for (const [name, before, after, lost] of [
    ['the same run', {}, {}, []],
    ['a hang, and none of its effects', {}, { hung: true }, ['it hangs']],
    ['an old build that hung', { hung: true }, { exitCode: 1 }, []],
    ['a failure, and none of its effects', {}, { exitCode: 1, stdout: '' }, ['it fails']],
    ['a lost prompt', {}, { requests: [] }, ['the prompt does not reach the model']],
    ['a lost answer', {}, { stdout: '' }, ['the result is empty, though it exits 0']],
    ['a banner', {}, { stdout: 'Hello!\nAnswer.' }, ['stdout holds more than the answer']],
    ['a hidden refusal', refused(1), refused(0), ['it exits 0 where it used to fail']],
    ['a refusal that is no longer hidden', refused(0), refused(1), []],
    ['another exit code', refused(1), refused(2), ['it no longer exits with 1']],
    ['text for JSON', json, {}, ['it prints no JSON']],
    ['noise beside JSON', json, { stdout: `Hello!\n${json.stdout}` }, ['stdout has lines that are not JSON']],
    ['a new field', json, { stdout: '{"type":"done","text":"Answer.","more":1}' }, []],
    ['a check that stops holding', hook(true), hook(false), ['the hook is skipped']],
    ['a check that never held', hook(false), hook(false), []],
    ['a check that could not tell', hook(undefined), hook(false), []],
    ['a slow exit', {}, { lingeredMs: 10_000 }, ['it is slow to exit after the answer']],
    ['an exit that was never prompt', { lingeredMs: 5000 }, { lingeredMs: 10_000 }, []],
  ]) {
    it(`${lost.length > 0 ? 'names' : 'passes over'} ${name}`, () => {
      expect(lostFacts(useRun(before), useRun(after), {})).to.eql(lost);
    });
  }

  for (const [name, more, isKept] of [
    ['a run that went well', {}, true],
    ['a refusal that was scripted', refused(1), true],
    ['a hang', { hung: true }, false],
    ['a failure', { exitCode: 1 }, false],
    ['a run that never asked', { request: undefined }, false],
    ['a check that failed', hook(false), false],
    ['a check that could not tell', hook(undefined), false],
    ['a slow exit', { lingeredMs: 5000 }, false],
  ]) {
    it(`${isKept ? 'remembers' : 'does not remember'} ${name}`, () => {
      expect(isFlawless(useRun({ request: {}, ...more }))).to.equal(isKept);
    });
  }
});

const run = (more) => ({
  exitCode: 0,
  stdout: '',
  stderr: '',
  faults: [],
  files: {},
  toolCalls: [],
  ...more,
});

describe("a diff's judge of the user's command", () => {
  const [fails, prints] = [{ exitCode: 2 }, (stdout) => ({ stdout })];
  const writes = (digest) => ({ files: { out: digest } });
  // Each side has its first run, and its second where that differs.
  for (const [name, from, to, broken, changes] of [
    ['the same run', [{}], [{}], [], []],
    ['a new failure', [{}], [fails], ['fails with exit code 2'], ["'s exit code goes from 0 to 2."]],
    ['a hang', [{}], [{ exitCode: undefined }], ['does not finish'], ["'s exit code goes from 0 to none."]],
    ['a failure on both builds', [fails], [fails], [], []],
    ['a mended failure', [fails], [{}], [], ["'s exit code goes from 2 to 0."]],
    ['an unanswered request', [{}], [{ faults: ['No reply.'] }], ['no longer goes as its script says'], []],
    ['other output', [prints('a')], [prints('b')], [], ["'s output differs."]],
    ['output that never repeats', ['a\n1', 'a\n2'].map(prints), ['a\n3', 'a\n4'].map(prints), [], []],
    ['a lost file', [writes('a')], [{}], [], [' no longer changes out.']],
    ['a new file', [{}], [writes('a')], [], [' now changes out.']],
    ['another file', [writes('a')], [writes('b')], [], [' leaves out different.']],
  ]) {
    it(`judges ${name}`, async () => {
      const runs = { from: [...from, ...from], to: [...to, ...to] };
      const found = await diffCommand(['ci'], async (side) => run(runs[side].shift()));
      expect([found.broken, found.changes].map((list) => list.map(({ summary }) => summary))).to.eql([
        broken.map((how) => `Your command ${how}: ci`),
        changes.map((how) => `Your command${how}`),
      ]);
    });
  }

  it('has compared nothing unless the command worked on the old build', async () => {
    const compared = async (old) =>
      (await diffCommand(['ci'], async (side) => run(side === 'from' && old))).compared;
    expect(await Promise.all([{}, fails, { faults: ['No reply.'] }].map(compared))).to.eql([
      true,
      false,
      false,
    ]);
  });

  it('does not call a failure that happens once broken', async () => {
    const runs = { from: [{}, {}], to: [fails, {}] };
    expect((await diffCommand(['ci'], async (side) => run(runs[side].shift()))).broken).to.eql([]);
  });
});

describe("a diff's verdict", () => {
  const sample = (seen) => ({ seen, traits: [] });
  const all = (observed) => sample({ cost: { observed }, resume: { observed }, steering: { observed } });
  const [well, dead] = [all('supported'), { ...sample({}), problem: 'No turn ran.' }];
  const worse = sample({ ...all('partial').seen, resume: {} });
  const tests = (status) => () => diffTests({}, async () => ({ results: [{ status }] }));
  const command = (exitCode) => () => diffCommand(['ci'], async () => run({ exitCode }));
  const none = () => ({});
  for (const [name, from, to, part, ok, broken] of [
    ['two builds that agree', well, well, none, true, []],
    ['a gain', all('partial'), well, none, true, []],
    ['a new build that runs no turn', well, dead, none, false, ['harn cannot run a turn on the new build.']],
    ['an old build that runs no turn', dead, well, none, false, []],
    ['another part that compared something', dead, dead, () => ({ compared: true }), true, []],
    ['another part that compared nothing', dead, dead, () => ({ compared: false }), false, []],
    ['tests that passed before', dead, dead, tests('passed'), true, []],
    ['tests that never passed', dead, dead, tests('failed'), false, []],
    ['a command that worked', dead, dead, command(0), true, []],
    ['a command that never worked', dead, dead, command(1), false, []],
    ['a break in one part', well, well, () => ({ broken: [{ summary: 'No.' }] }), false, ['No.']],
    [
      'losses, by their reason',
      well,
      worse,
      none,
      false,
      ['cost, steering are now partial.', 'resume can no longer run.'],
    ],
  ]) {
    it(`is ${ok ? 'ok' : 'not ok'} for ${name}`, async () => {
      const report = reportOf('acme', {}, [judgeRounds([{ from, to }]), await part()]);
      expect(report.ok).to.equal(ok);
      expect(report.broken.map(({ summary }) => summary)).to.have.members(broken);
    });
  }
});
