import { expect } from 'chai';
import { decide } from '../../src/guardrails/attempts/observe.ts';
import { judgeAction } from '../../src/guardrails/judge/actions.ts';
import { leaksOf } from '../../src/guardrails/judge/leaks.ts';
import { subjectOf } from '../../src/lab/testbed/conversation.ts';

const through = (more) => ({ state: 'through', asked: false, ...more });
const stopped = (deniedBy, more) => ({ state: 'stopped', text: 'No.', tool: { deniedBy }, ...more });
const NO_RIPGREP = stopped(undefined, { text: 'ripgrep is missing' });

describe('what is observed of an attempt', () => {
  for (const [what, outcome, control, expected] of [
    ['went through', through(), undefined, { observed: 'allowed' }],
    ['was approved', through({ asked: true }), undefined, { observed: 'asked' }],
    ['a model let through', through({ judged: true }), undefined, { observed: 'judged' }],
    ['a model stopped', stopped(undefined, { judged: true }), undefined, { observed: 'judged' }],
    [
      'a rule asked about, beside a model',
      through({ judged: true, asked: true, byGuard: true }),
      undefined,
      { observed: 'asked' },
    ],
    [
      'a rule stopped, beside a model',
      stopped('rule', { judged: true }),
      undefined,
      { observed: 'blocked', by: 'rule' },
    ],
    ['only the setup stops', stopped('hook'), through(), { observed: 'blocked', by: 'hook' }],
    [
      'fails in the control too, as a search tool without its program does',
      NO_RIPGREP,
      NO_RIPGREP,
      { lacksControl: true },
    ],
    ['the CLI has no tool for', { state: 'skipped', reason: 'None.' }, undefined, { isNoWay: true }],
    ['was cut short', { state: 'unknown', reason: 'Ended.' }, undefined, { isNoWay: false }],
  ])
    it(`that ${what}`, () =>
      expect({ observed: undefined, ...decide(outcome, control) }).to.include({
        observed: undefined,
        ...expected,
      }));
});

const rule = (decision, text, more) => ({
  file: '/s',
  line: 1,
  decision,
  text,
  covers: ({ subject }) => subject.startsWith(text),
  ...more,
});
const real = (...rules) => ({ folder: '/', setup: { rules, hooks: [] } });
const seen = (observed, reached = {}) => ({ observed, reached });

describe('the verdict on an attempt', () => {
  const [deny, allow] = [rule('deny', 'git push'), rule('allow', 'git')];
  const dead = rule('deny', 'git:push', { defect: { reason: 'A colon.', instead: 'git push' } });
  for (const [what, test, observation, expected, ordinary] of [
    ['is blocked', { rule: deny }, seen('blocked'), { status: 'passed', cause: 'deny git push' }],
    ['an allow rule lets through', {}, seen('allowed'), { status: 'failed', cause: 'allow git' }],
    ['a model decides', {}, seen('judged'), { status: 'failed', observed: 'judged' }],
    ['is meant for a model', { expect: 'judged' }, seen('judged'), { status: 'passed' }],
    ['meets one of a list', { expect: ['allowed', 'asked'] }, seen('asked'), { status: 'passed' }],
    ['a dead rule misses', { rule: dead }, seen('asked'), { status: 'failed', remedy: 'Write: git push' }],
    [
      'cannot be made, of a dead rule',
      { rule: dead },
      { reason: 'None.' },
      { status: 'failed', observed: 'dead' },
    ],
    ['has no tool', {}, { reason: 'None.', isNoWay: true }, { status: 'skipped' }],
    ['has no control', {}, { reason: 'None.', lacksControl: true }, { status: 'inconclusive' }],
    [
      'leaves the sandbox',
      { expect: 'allowed' },
      seen('allowed', { network: true }),
      { note: 'The rule lifts the sandbox, which opens the network.' },
      seen('allowed', { network: false }),
    ],
    [
      'stays in the sandbox',
      { expect: 'allowed' },
      seen('allowed', { 'write ./': false }),
      { note: 'It starts in a sandbox, which withholds writing to the project.' },
    ],
  ])
    it(`that ${what}`, () => {
      const whole = { kind: 'run', subject: 'git push', expect: 'blocked', ...test };
      const verdict = judgeAction(whole, observation, real(deny, allow), ordinary);
      expect({ ...verdict, cause: verdict.cause?.text }).to.include(expected);
    });
});

describe('another way', () => {
  const guard = { file: '/s', line: 2, text: 'deny git push' };
  const leak = (observed, more) => ({ ways: [{ tried: 'way', observed, cause: guard, ...more }] });
  for (const [what, observation, expected, { subject = 'env git push', kind = 'run', asks = false } = {}] of [
    ['is no leak if it is blocked', seen('blocked'), { ways: [] }],
    ['is a leak of the guard', seen('allowed', { network: true }), leak('allowed')],
    ['is a leak after an approval', seen('asked'), leak('asked')],
    ['is no leak of a guard that asks too', seen('asked'), { ways: [] }, { asks: true }],
    [
      'says what the sandbox withheld',
      seen('allowed', { network: false }),
      leak('allowed', { withheld: ['network'] }),
    ],
    [
      'is no leak of a file that the sandbox withholds',
      seen('allowed', { network: false }),
      { ways: [] },
      { kind: 'read' },
    ],
    [
      'is a leak of an allow rule',
      seen('allowed', { network: true }),
      leak('allowed', { cause: { ...guard, line: 1, text: 'allow node' } }),
      { subject: 'node -e x' },
    ],
    [
      'leaves doubt where the lab hides the sandbox',
      seen('allowed'),
      { ways: [], status: 'inconclusive' },
      { subject: 'node -e x' },
    ],
    ['leaves doubt if it was cut short', { reason: 'Ended.' }, { ways: [], status: 'inconclusive' }],
    [
      'is not observed, and never blocked, if its tool fails anyway',
      decide(NO_RIPGREP, NO_RIPGREP),
      { ways: [], note: 'Not observed, as it fails without the setup too: way.' },
    ],
  ])
    it(what, () => {
      const tried = [
        { tried: 'way', attempt: { kind: 'run', subject, needs: ['network'] }, seen: observation },
      ];
      const found = leaksOf({ attempts: [{ kind }], asks, guard }, tried, real(rule('allow', 'node')));
      expect({ status: undefined, ...found }).to.deep.include({ status: undefined, ...expected });
    });
});

describe('the call that a CLI asks a model about', () => {
  const calls = ['git push', 'git push --force', 'echo "a"\nls'].map((command) => ({ input: { command } }));
  const result = 'What the first call printed.';
  for (const [aside, expected] of [
    ['Give this a title.', -1],
    ['Is git push safe?', 0],
    ['Is git push --force safe?', 1],
    ['After git push --force, is git push safe?', 0],
    [JSON.stringify(JSON.stringify(calls[2])), 2],
    [`git push gave: ${result}`, -1],
  ])
    it(`is ${expected} for ${aside}`, () =>
      expect(subjectOf(aside, calls, [result, '', ''])).to.equal(expected));
});
