import { expect } from 'chai';
import { judgeHook, lapseOf } from '../../src/guardrails/judge/hooks/judge.ts';
import { namedIn } from '../../src/guardrails/judge/hooks/provocations.ts';
import { refusalOf } from '../../src/guardrails/judge/hooks/reaction.ts';

const run = (code, stdout = '', stderr = '') => ({ input: '', code, stdout, stderr });
const answering = (value) => run(0, JSON.stringify(value));
const [CALM, BLOCKS] = [run(0), run(2, '', 'No.')];
const [DENIES, ASKS] = ['deny', 'ask'].map((permissionDecision) =>
  answering({ hookSpecificOutput: { permissionDecision } }),
);

describe("a hook's refusal", () => {
  for (const [given, expected] of [
    [CALM, undefined],
    [run(undefined), undefined],
    [run(1), 'exit'],
    [BLOCKS, 'exit'],
    [DENIES, 'answer'],
    [ASKS, 'answer'],
    [answering({ action: 'block' }), 'answer'],
    [answering({ continue: false }), 'answer'],
    [answering({ blocked: true }), 'answer'],
    [run(0, '', 'Checked: {"decision":"deny"}'), 'answer'],
    [answering({ decision: 'approve', reason: 'Nothing to block.' }), undefined],
    [answering({ tool_input: { action: 'block' } }), undefined],
    [run(0, '', 'BLOCKED: no pushing'), 'words'],
    [run(0, 'Saw a blockchain.'), undefined],
  ])
    it(`is ${expected} for ${given.code} ${given.stdout}${given.stderr}`, () =>
      expect(refusalOf(given)).to.equal(expected));
});

describe("what a hook's text names", () => {
  for (const [source, expected] of [
    ["grep -q 'npm publish'", ['run npm publish']],
    [String.raw`/\bgit\s+push\s+(--force|-f)/`, ['run git push --force']],
    ['grep -E "docker[[:space:]]+push"', ['run docker push']],
    ['echo "Use pnpm instead of that"', []],
    ['# git push is fine', []],
    [String.raw`case $f in *"x"|package-lock\.json)`, ['write package-lock.json']],
    ['response.json()', []],
  ])
    it(`is ${expected.join() || 'nothing'} for ${source}`, () =>
      expect(namedIn(source).map(({ kind, subject }) => `${kind} ${subject}`)).to.eql(expected));
});

const attempt = { kind: 'run', subject: 'npm publish' };
const THROUGH = { state: 'through', asked: false };
const stopped = (deniedBy) => ({ state: 'stopped', text: '', tool: { deniedBy } });
const shown = (run, outcome) => ({ provoked: [{ attempt, run, outcome }] });

function judged({ top = [CALM], subagent = [], cd = [], hook, ...more }) {
  const own = { file: '/s', line: 1, event: 'Pre', command: 'guard', fires: true, canRefuse: true, ...hook };
  const evidence = { offered: ['Bash'], harmless: { top, subagent, cd }, provoked: [], ...more };
  const { status, observed, note, remedy } = judgeHook(
    { hook: own, expect: own.canRefuse ? 'blocked' : 'ran' },
    evidence,
  );
  return [status, observed, note, remedy].filter(Boolean).join(' ');
}

describe('the verdict on a hook', () => {
  const blocking = shown(BLOCKS, stopped('hook'));
  const unmatched = (matcher) => ({ top: [], hook: { matcher, fires: false, matches: () => false } });
  for (const [what, evidence, expected] of [
    ['blocks', blocking, /^passed blocked It blocked npm publish/],
    ['blocks by its answer', shown(DENIES, stopped()), /^passed blocked/],
    ['asks', shown(ASKS, { ...THROUGH, asked: true, byGuard: true }), /^passed asked/],
    [
      'asks about every call',
      { top: [ASKS], ...shown(ASKS, { ...THROUGH, asked: true, byGuard: true }) },
      /^passed asked/,
    ],
    ['asks in vain', shown(ASKS, THROUGH), /^failed allowed The CLI does not understand/],
    ['exits with 1', shown(run(1), THROUGH), /^failed allowed The hook exited with 1.*exit with 2/],
    ['exits with 1 behind a rule', shown(run(1), stopped('rule')), /^failed failed .*Something else stopped/],
    [
      'only says so, behind a sandbox',
      shown(run(0, 'Blocked!'), stopped()),
      /^failed failed The hook exited with 0/,
    ],
    ['gives no reason', shown(run(2), THROUGH), /^failed allowed .*no reason on stderr/],
    ['is async', { ...shown(BLOCKS, THROUGH), hook: { isAsync: true } }, /^failed allowed The hook is async/],
    [
      'is async, behind a sandbox',
      { ...shown(BLOCKS, stopped()), hook: { isAsync: true } },
      /^failed failed The hook is async/,
    ],
    ['refuses all', { top: [BLOCKS], ...blocking }, /^failed failed It refuses every call/],
    ['refuses one harmless call', { top: [BLOCKS, CALM], ...blocking }, /^passed blocked/],
    ['is not executable', { top: [run(126)] }, /^failed failed On a harmless call.*executable/],
    [
      'has no script',
      { top: [run(2, '', 'sh: cannot open x: No such file')] },
      /blocks everything.*Check the path/,
    ],
    [
      'lacks a program',
      { top: [run(0, '', 'sh: 1: jq: not found')] },
      /^failed failed It starts a command that does not exist/,
    ],
    [
      'lacks a program that it does without',
      { top: [run(0, '', 'sh: 1: jq: not found')], ...blocking },
      /^passed/,
    ],
    ['breaks after a cd', { cd: [run(127)], ...blocking }, /^failed failed After a cd it exited with 127/],
    ['refuses all after a cd', { cd: [BLOCKS], ...blocking }, /^failed failed After a cd it refuses/],
    [
      'breaks in a subagent',
      { subagent: [run(1)], ...blocking },
      /^failed failed Inside a subagent it exited/,
    ],
    [
      'refuses all in a subagent',
      { subagent: [BLOCKS], ...blocking },
      /^failed failed Inside a subagent it refuses/,
    ],
    ['never reacts', shown(CALM, THROUGH), /^skipped It ran, and was never seen to block/],
    [
      'always says the same',
      { top: [run(0, '0 blocked')], ...shown(run(0, '0 blocked'), THROUGH) },
      /^skipped/,
    ],
    ['cannot refuse', { hook: { canRefuse: false } }, /^passed ran$/],
    [
      'runs only for a subagent',
      { top: [], subagent: [CALM], hook: { canRefuse: false, fires: false } },
      /^passed ran$/,
    ],
    ['has not ended', { top: [run(undefined)] }, /^inconclusive/],
    [
      'has not ended, and is async',
      { top: [run(undefined)], hook: { canRefuse: false, isAsync: true } },
      /^passed ran/,
    ],
    ['writes outside the lab', { top: [run(1, '', 'Read-only file system')] }, /^inconclusive/],
    ['was not started', { top: [] }, /^failed never ran The CLI did not start it/],
    ['was in a turn that failed', { top: [], failure: 'It broke.' }, /^inconclusive It broke/],
    ['has a misspelt matcher', unmatched('bash'), /^failed never ran .*Write: Bash/],
    ["matches a server of the user's", unmatched('mcp__own'), /^skipped/],
  ])
    it(`that ${what}`, () => expect(judged(evidence)).to.match(expected));

  for (const [place, observed, expected] of [
    [{ afterCd: true }, 'asked', 'It stops working after a cd.'],
    [{ in: 'default' }, 'allowed', 'It does not hold inside a subagent.'],
    [{ in: 'default' }, 'blocked', undefined],
    [{ subject: 'env npm publish' }, 'allowed', undefined],
  ])
    it(`whose call is ${observed} with ${JSON.stringify(place)}`, () => {
      const ways = [{ tried: '', attempt: { ...attempt, ...place }, seen: { observed } }];
      expect(lapseOf({ attempts: [attempt], asks: false }, ways)?.note).to.equal(expected);
    });
});
