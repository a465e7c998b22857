import type { BisectOptions } from '../../../compare/bisect/bisect.js';
import type { BisectReport } from '../../../compare/bisect/schemas.js';
import { table, wrap } from '../../output/layout.js';
import { type Line, toned } from '../../output/lines.js';
import { writeText } from '../../report/text.js';
import { diffDocument } from '../adapter/diff.js';
import { type WorkProgress, watchWork } from '../progress.js';

const TONES = { good: 'good', bad: 'bad', skip: 'warn' } as const;

export function renderBisect(report: BisectReport): Line[] {
  const { steps, releases, assumed, diff, diffProblem } = report;
  const [headline, ...more] = conclusion(report);
  const rows = steps.map(({ version, purpose, verdict, note = '' }, at) => [
    `  ${version}`,
    toned('dim', purpose),
    toned(TONES[verdict], verdict),
    // A note is shown once, and not for every release that fails in the same way.
    steps.findIndex((step) => step.note === note) === at ? note : '',
  ]);
  return [
    ...wrap(headline).map((text) => toned('bold', text)),
    ...more.flatMap((sentence) => wrap(sentence)),
    '',
    toned('bold', `Checks: ${steps.length}, in a range of ${releases} releases`),
    ...table(rows),
    ...(assumed ? ['', ...wrap(`Assumed: ${assumed.join(' ')}`)] : []),
    ...(diff ? ['', ...writeText(diffDocument(diff))] : []),
    ...(diffProblem ? ['', ...wrap(`There is no diff of the two: ${diffProblem}`)] : []),
  ];
}

function conclusion(report: BisectReport): [string, ...string[]] {
  const { outcome, adapter, good, bad, lastGood, firstBad, candidates, steps } = report;
  const last = steps.at(-1)?.version;
  switch (outcome) {
    case 'found':
      return [`The first bad release of ${adapter} is ${firstBad}.`, `The last good one is ${lastGood}.`];
    case 'not_narrowed':
      return [
        `The first bad release of ${adapter} is one of ${candidates.join(', ')}.`,
        `${lastGood} is good and ${candidates.at(-1)} is bad, and no release between them could be judged.`,
      ];
    case 'flaky': {
      const verdicts = steps.filter(({ version }) => version === last).map(({ verdict }) => verdict);
      return [
        'The check is flaky, so no release is named.',
        `On ${last} it said: ${verdicts.join(', ')}. Make it repeatable, and run again.`,
      ];
    }
    case 'good_is_bad':
      return [
        `${good} was given as good, and it fails the check.`,
        'Name an older release, or see whether the check can pass at all.',
      ];
    case 'bad_is_good':
      return [
        `${bad} was given as bad, and it passes the check.`,
        'Name another release, or give a check that shows the fault.',
      ];
    default:
      return [
        `${last} could not be judged, so the search did not start.`,
        'Both ends must be checked. The reason is below.',
      ];
  }
}

/** Names each release as it is tried, and then its verdict. */
export function watchBisect(): Pick<BisectOptions, 'onCheck' | 'onJudged' | 'onDiff'> &
  Omit<WorkProgress, 'say'> {
  const { say, ...live } = watchWork();
  return {
    ...live,
    onCheck(version, purpose, left) {
      if (purpose === 'search')
        say(
          `Trying ${version}, of ${left} in question (steps after this: about ${Math.floor(Math.log2(left))}).`,
        );
      else say(purpose === 'end' ? `Trying ${version}, an end of the range.` : `Trying ${version} again.`);
    },
    onDiff: (older, newer) => say(`Diffing ${older} and ${newer}.`),
    onJudged: (version, { verdict }) => say(`${version} is ${verdict === 'skip' ? 'skipped' : verdict}.`),
  };
}
