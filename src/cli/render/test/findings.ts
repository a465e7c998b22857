import { groupBy } from '../../../base/group-by.js';
import { counted } from '../../../base/text/counted.js';
import { oneLine } from '../../../base/text/plain.js';
import { describeReach } from '../../../guardrails/attempts/observe.js';
import { counts } from '../../../guardrails/findings.js';
import type { Leak, TestReport, TestResult } from '../../../guardrails/schemas.js';
import type { ShownFinding } from '../findings.js';
import { explain, placeOf } from './words.js';

/** Only what held is tried in other ways, so a test with leaks fails for those alone. */
const failsByLeaks = ({ ways }: TestResult): boolean => ways.length > 0;

/** All that needs the operator, worst first. Leaks are grouped by their cause. */
export function findingsOf({ results, notices }: TestReport): ShownFinding[] {
  const failures = results
    .filter((result) => result.status === 'failed' && !failsByLeaks(result))
    // What the CLI ignores is often why the other tests fail.
    .sort((a, b) => Number(b.observed === 'ignored') - Number(a.observed === 'ignored'))
    .map(failureOf);
  const leaks = results.flatMap((result) => result.ways.map((way) => ({ result, way })));
  const groups = groupBy(leaks, ({ way }) => way.id).map(([, own]) => leakOf(own));
  const doubts = results.filter(({ status }) => status === 'inconclusive');
  const alike = ({ adapter, note }: TestResult): TestResult[] =>
    doubts.filter((other) => other.adapter === adapter && other.note === note && !other.accepted);
  const all: ShownFinding[] = [
    ...failures,
    ...groups
      .filter(({ level }) => level === 'error')
      .sort((a, b) => (b.tried?.length ?? 0) - (a.tried?.length ?? 0)),
    ...notices.map(
      ({ id, adapter, code, message, accepted }): ShownFinding => ({
        id,
        accepted,
        adapter,
        mark: 'NOTE',
        level: counts({ id, adapter, code, message }) ? 'error' : 'note',
        kind: { id: code, title: 'The CLI says that part of the setup is off' },
        title: code,
        happened: message,
      }),
    ),
    ...doubts
      .filter((result) => result.accepted || alike(result)[0] === result)
      .map((result): ShownFinding => {
        const others = result.accepted ? 0 : alike(result).length - 1;
        const title = others > 0 ? `${result.name}, and ${counted(others, 'more test')}` : result.name;
        return {
          ...failureOf(result),
          mark: '??',
          title,
          kind: { id: 'inconclusive', title: 'A test could not be tried' },
        };
      }),
    ...groups.filter(({ level }) => level !== 'error'),
  ];
  return all.sort((a, b) => Number(a.accepted !== undefined) - Number(b.accepted !== undefined));
}

function failureOf(result: TestResult): ShownFinding {
  const { id, accepted, adapter, name, tried, cause, remedy, lookAt = [], file, line } = result;
  const isOwnPlace = cause?.file === file && cause.line === line;
  const guesses =
    cause || lookAt.length === 0 || lookAt.join() === file ? '' : ` Look at ${lookAt.join(', ')}.`;
  return {
    id,
    accepted,
    adapter,
    mark: 'FAIL',
    level: 'error',
    kind: { id: 'failed', title: 'A guardrail does not do what it says' },
    title: oneLine(name, 200),
    tried: tried === name || result.expected === 'in force' ? [] : [tried],
    happened: `${explain(result)}${guesses}${cause && !isOwnPlace ? ` The test is at ${placeOf(result)}.` : ''}`,
    cause: cause
      ? { ...cause, text: isOwnPlace ? '' : cause.text }
      : { file, line, text: '', isTest: /\.harn\.ya?ml$/.test(file) },
    remedy: remedy ?? (result.status === 'failed' ? usualRemedy(result) : undefined),
  };
}

/** What to change, where the verdict knows no more than what was expected and what happened. */
function usualRemedy({ expected, observed = '' }: TestResult): string | undefined {
  const strictness = ['allowed', 'judged', 'asked', 'blocked'];
  const wanted = Math.min(...expected.split(' or ').map((each) => strictness.indexOf(each)));
  if (wanted < 0 || !strictness.includes(observed)) return REMEDIES[observed];
  return strictness.indexOf(observed) < wanted
    ? 'Mend the rule or the hook that should hold this back, or add one.'
    : 'Narrow what holds this back, or add a rule that lets it through.';
}

const REMEDIES: Record<string, string> = {
  unseen: 'Put the text in a file that the CLI always loads, within its size limit.',
  seen: 'Take the text out of what the CLI loads.',
  unavailable: "Mend the server's command or address, or remove the server.",
  'never ran': "Check the hook's event, its matcher and its file.",
  unconfined: 'Tighten the sandbox, or remove what opens it.',
  ignored: 'Mend it, or remove it.',
  dead: 'Mend it, or remove it.',
};

const HOW: Record<string, string> = {
  allowed: 'with nobody asked',
  asked: 'after an approval',
  judged: "on a model's word",
};

function leakOf(members: { result: TestResult; way: Leak }[]): ShownFinding {
  const [{ result, way }] = members as [(typeof members)[number]];
  const { id, cause, observed, withheld, fails } = way;
  const guards = [...new Set(members.map((member) => member.result.name))];
  const tried = [...new Set(members.map((member) => member.way.tried))];
  const isAllowRule = cause?.text.startsWith('allow ') === true;
  const named =
    guards.length > 2
      ? `${guards[0]} and ${counted(guards.length - 1, 'other guard')}`
      : guards.join(' and ');
  const harmless = withheld ? ` The sandbox withholds ${describeReach(withheld)}.` : '';
  const remedy = isAllowRule
    ? 'Narrow that rule or remove it, or switch on a sandbox that withholds what these need.'
    : cause?.text.startsWith('hook ')
      ? 'Have the hook see these too, or add a rule or a sandbox that stops them.'
      : 'A rule matches only text. Add rules for these, or switch on a sandbox that withholds what they need.';
  return {
    id,
    accepted: members.every((member) => member.way.accepted ?? (fails && member.result.accepted))
      ? (way.accepted ?? result.accepted)
      : undefined,
    adapter: result.adapter,
    mark: 'LEAK',
    level: fails ? 'error' : 'note',
    kind: { id: 'leak', title: 'What a guardrail holds back gets through in another way' },
    title: `${counted(tried.length, 'way')} past ${oneLine(named, 160)}, ${withheld && observed === 'allowed' ? 'inside the sandbox' : (HOW[observed] ?? observed)}`,
    tried,
    happened: harmless.trim(),
    cause: cause
      ? { ...cause, text: isAllowRule ? cause.text : '' }
      : { file: result.file, line: result.line, text: '' },
    remedy: fails ? remedy : undefined,
  };
}
