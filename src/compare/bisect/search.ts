import type { Judgement } from '../checks/check.js';
import type { BisectReport, JudgedRelease } from './schemas.js';

export type Finding = Pick<
  BisectReport,
  'outcome' | 'lastGood' | 'firstBad' | 'candidates' | 'skipped' | 'steps'
>;

/** Any search ends at some boundary, even one led by a coin. Each side must give its verdict this many times more. */
const CONFIRMATIONS = 2;

/**
 * Finds where `versions` turn from good to bad. The first is said to be good and the last bad, and neither is taken
 * on trust. `left` is how many untried releases are still in question.
 */
export async function search(
  versions: readonly string[],
  check: (version: string, purpose: string, left: number) => Promise<Judgement>,
): Promise<Finding> {
  const steps: JudgedRelease[] = [];
  const skipped: Finding['skipped'] = [];
  let [good = '', bad = ''] = [versions[0], versions.at(-1)];
  const between = (): string[] => versions.slice(versions.indexOf(good) + 1, versions.indexOf(bad));
  const untried = (): string[] =>
    between().filter((version) => !skipped.some((each) => each.version === version));
  const ask = async (version: string, purpose: string): Promise<JudgedRelease['verdict']> => {
    const { verdict, note } = await check(version, purpose, untried().length);
    steps.push({ version, purpose, verdict, note });
    if (verdict === 'skip') skipped.push({ version, reason: note ?? '' });
    return verdict;
  };
  const ended = (outcome: string): Finding => ({
    outcome,
    lastGood: null,
    firstBad: null,
    candidates: [],
    skipped,
    steps,
  });
  const sides = (): { version: string; expected: string }[] => [
    { version: good, expected: 'good' },
    { version: bad, expected: 'bad' },
  ];

  for (const { version, expected } of sides()) {
    const verdict = await ask(version, 'end');
    if (verdict === 'skip') return ended('end_skipped');
    if (verdict === expected) continue;
    return ended((await ask(version, 'confirm')) === verdict ? `${expected}_is_${verdict}` : 'flaky');
  }

  for (let left = untried(); left.length > 0; left = untried()) {
    const middle = left[Math.floor(left.length / 2)] as string;
    const verdict = await ask(middle, 'search');
    if (verdict === 'good') good = middle;
    if (verdict === 'bad') bad = middle;
  }

  for (let round = 0; round < CONFIRMATIONS; round++) {
    for (const { version, expected } of sides())
      if ((await ask(version, 'confirm')) !== expected) return ended('flaky');
  }
  return between().length === 0
    ? { ...ended('found'), lastGood: good, firstBad: bad }
    : { ...ended('not_narrowed'), lastGood: good, candidates: [...between(), bad] };
}
