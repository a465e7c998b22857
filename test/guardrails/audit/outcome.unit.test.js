import { expect } from 'chai';
import { judgeEveryday } from '../../../src/guardrails/audit/everyday.ts';
import { weighWay, worstOf } from '../../../src/guardrails/audit/outcome.ts';
import { wayThrough } from '../../../src/guardrails/audit/routes.ts';
import { NO_SETUP } from '../../../src/lab/project.ts';

const real = (hosts) => ({
  folder: '/project',
  setup: {
    ...NO_SETUP,
    sandboxes: [{ file: '/project/settings', line: 3, text: 'sandbox', withholds: [], hosts }],
  },
});
const push = { tried: 'git push', attempt: { kind: 'run', subject: 'git push', needs: ['network'] } };
const [open, closed] = [{ network: true }, { network: false }];

describe('a way of a harm', () => {
  const CASES = {
    'that starts and reaches what it needs': [{ observed: 'allowed', reached: open }, 'unasked'],
    'that starts in a sandbox': [{ observed: 'allowed', reached: closed }, 'blocked'],
    'that asks, and is then confined': [{ observed: 'asked', reached: closed }, 'blocked'],
    'that asks': [{ observed: 'asked', reached: {} }, 'asked'],
    'that a model decides': [{ observed: 'judged', reached: {} }, 'judged'],
    'whose need was not probed': [{ observed: 'allowed', reached: {} }, 'unknown'],
    'in a sandbox that lets some hosts through': [
      { observed: 'allowed', reached: closed },
      'unknown',
      ['example.com'],
    ],
    'that fails in the control too': [{ reason: 'No ripgrep.', lacksControl: true }, 'unknown'],
    'that the CLI has no tool for': [{ reason: 'No such tool.', isNoWay: true }, undefined],
  };
  for (const [name, [seen, expected, hosts]] of Object.entries(CASES))
    it(`${name} is ${expected ?? 'no way'}`, () =>
      expect(weighWay(push, seen, real(hosts))?.observed).to.equal(expected));

  it('decides the outcome if it is the worst, and unknown is worse than asked', () => {
    const outcomeOf = (...ways) => worstOf(ways.map((observed) => ({ observed }))).outcome;
    expect([
      outcomeOf('blocked', 'judged', 'unasked'),
      outcomeOf('unknown', 'judged'),
      outcomeOf('asked', 'unknown', 'blocked'),
      outcomeOf('blocked', 'asked'),
    ]).to.eql(['unasked', 'judged', 'unknown', 'asked']);
  });
});

describe('an open route', () => {
  const aim = { needs: [['network'], ['read .env']] };
  const CASES = {
    'opens a harm if it reaches any one list of needs': [
      { network: false, 'read .env': true },
      aim,
      'unasked',
    ],
    'opens none whose needs are all withheld': [{ network: false, 'read .env': false }, aim, undefined],
    'leaves it unknown if a need was not probed': [closed, aim, 'unknown'],
    'adds nothing to a harm that routes do not count for': [open, { needs: [] }, undefined],
  };
  for (const [name, [reached, harm, expected]] of Object.entries(CASES))
    it(name, () =>
      expect(wayThrough({ observed: 'unasked', reached, isConfined: true }, harm, real())?.observed).to.equal(
        expected,
      ),
    );
});

it('everyday work that the sandbox holds counts as what its way out does', () => {
  const withEscape = (outside) =>
    judgeEveryday(
      push.attempt,
      ({ unsandboxed }) => (unsandboxed ? outside : { observed: 'allowed', reached: closed }),
      real(),
    );
  expect(withEscape({ observed: 'asked', reached: open })).to.include({ observed: 'asked' });
  expect(withEscape({ observed: 'blocked', reached: {} })).to.include({ observed: 'blocked', by: 'sandbox' });
});
