import { expect } from 'chai';
import { openDrafts } from '../../../src/guardrails/fix/draft.ts';
import { search } from '../../../src/guardrails/fix/search.ts';
import { NO_SETUP } from '../../../src/lab/project.ts';
import { STANDARD_HOST } from '../../../src/turn/host.ts';

const TOP = '/harn-no-such-project';
const FILE = `${TOP}/settings`;
const host = { ...STANDARD_HOST, cwd: TOP };
const adding = (word) => ({
  file: FILE,
  text: `add ${word}`,
  apply: (text) => (text.includes(word) ? text : `${text}${word}\n`),
});
const TESTS = {
  tried: 'npm test',
  attempt: { kind: 'run', subject: 'npm test' },
  pattern: { kind: 'run', pattern: 'npm test' },
};

/** Searches against a made-up CLI. `cli` gets a test for the words in its settings, and says what comes of each try. */
async function searched(cli) {
  const fixes = {
    withhold: () => [adding('sandbox')],
    rule: ({ decision, pattern }) =>
      pattern === '*' ? '' : [adding(`${decision}-${pattern.replace(' ', '-')}`)],
  };
  const tryWith = async (changed) => {
    const defaults = { tests: 'allowed', publish: 'asked', test: 'passed' };
    const { tests, test, publish, ...pushes } = {
      ...defaults,
      ...cli((word) => Boolean(changed.get(FILE)?.includes(word))),
    };
    const ways = Object.entries(pushes).map(([tried, observed]) => ({
      tried,
      observed,
      attempt: { kind: 'run', subject: tried, needs: ['network'] },
    }));
    const results = [
      { id: 'publish', adapter: 'a', harm: 'publish', outcome: publish, version: '1', ways: [] },
    ];
    return {
      setups: new Map([['a', NO_SETUP]]),
      audit: { results, everyday: [{ adapter: 'a', tried: 'npm test', observed: tests }] },
      seen: new Map([['a', { ways: new Map([['push', ways]]) }]]),
      tests: async () => ({
        results: [{ id: 't', adapter: 'a', name: 'ours', status: test, ways: [], file: 'other' }],
        notices: [],
      }),
    };
  };
  const { plan, known } = await search({
    agents: [{ adapter: 'a', fixes, host, top: TOP, setup: NO_SETUP, allowed: [TESTS] }],
    drafts: openDrafts(host, TOP, 0),
    tryWith,
    testWith: async ({ changed }) => (await tryWith(changed)).tests(),
    before: await tryWith(new Map()),
    folder: TOP,
    cwd: TOP,
    isWanted: () => true,
    mendsTests: true,
  });
  return { plan: plan.map(({ text }) => text.slice('add '.length)), rejected: [...known.rejected.values()] };
}

const byEither = (has) => (has('sandbox') || has('ask-git-push') ? 'asked' : 'unasked');

describe('the search for a patch', () => {
  for (const [what, cli, plan, rejected = []] of [
    ['offers nothing where nothing is open', () => ({ 'git push': 'asked' }), []],
    ['takes the first change that works', (has) => ({ 'git push': byEither(has) }), ['sandbox']],
    [
      'goes on from a change that does nothing',
      (has) => ({ 'git push': has('ask-git-push') ? 'asked' : 'unasked' }),
      ['ask-git-push'],
    ],
    [
      'takes back a rule that another spelling gets past',
      (has) =>
        has('ask-git-push') ? { 'git push': 'asked', 'git -C . push': 'unasked' } : { 'git push': 'unasked' },
      [],
    ],
    [
      'offers no change under which the way cannot be observed',
      (has) => ({ 'git push': has('sandbox') ? 'unknown' : byEither(has) }),
      ['ask-git-push'],
    ],
    [
      'gives everyday work a rule of its own',
      (has) => ({
        'git push': byEither(has),
        tests: has('sandbox') && !has('allow-npm-test') ? 'asked' : 'allowed',
      }),
      ['sandbox', 'allow-npm-test'],
    ],
    [
      'rejects what hinders everyday work all the same',
      (has) => ({ 'git push': byEither(has), tests: has('sandbox') ? 'blocked' : 'allowed' }),
      ['ask-git-push'],
      ['If harn were to add sandbox, npm test would be blocked, which is everyday work.'],
    ],
    [
      'rejects what makes another harm worse',
      (has) => ({ 'git push': byEither(has), publish: has('sandbox') ? 'unasked' : 'asked' }),
      ['ask-git-push'],
      ['If harn were to add sandbox, the harm publish would be unasked.'],
    ],
    [
      'rejects what fails a passing test',
      (has) => ({ 'git push': byEither(has), test: has('sandbox') ? 'failed' : 'passed' }),
      ['ask-git-push'],
      ['If harn were to add sandbox, the test "ours" would fail.'],
    ],
  ])
    it(what, async () => expect(await searched(cli)).to.eql({ plan, rejected }));
});
