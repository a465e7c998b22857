import { dimensionsOf } from '../../../rehearse/observe.js';
import { scenarioLimit } from '../../../rehearse/rehearse.js';
import { DIMENSIONS, type Dimension } from '../../../sdk/dimensions.js';
import type { Build } from '../../checks/check.js';
import * as checks from '../../checks/dimensions.js';
import { onBoth, type Pair, type Side } from '../../sides.js';
import type { Recall } from '../recall.js';
import type { Break, DiffReport, Findings } from '../schemas.js';
import { changedIn, levelIn, onlyIn, outermost, type Round, scenariosShowing } from './differences.js';

/**
 * Some events come only by timing, so a difference must hold in this many rounds. One that came in half of all runs
 * would pass as a difference about once in 500 diffs. Later rounds run only the scenarios that are in question.
 */
const ROUNDS = 5;

export interface CapabilityOptions extends Omit<checks.SampleOptions, 'onProgress'> {
  /** Gives the listener for one rehearsal of one build. */
  progressOf?(side: Side, round: number): checks.SampleOptions['onProgress'];
}

/** Rehearses two builds of one adapter's CLI side by side, and says what differs. */
export async function diffCapabilities(
  builds: Pair<Build>,
  recall: Recall,
  options: CapabilityOptions,
): Promise<Findings> {
  const rounds: Round[] = [];
  const limit = scenarioLimit();
  const sample = (
    side: Side,
    dimensions?: readonly Dimension[],
    earlier?: checks.Sample,
  ): Promise<checks.Sample> => {
    const onProgress = options.progressOf?.(side, rounds.length + 1);
    return checks.sampleBuild(builds[side].adapter, { ...options, limit, dimensions, onProgress }, earlier);
  };
  const remembered = async (part: string, side: Side, seen: checks.Sample): Promise<checks.Sample> => {
    if (!seen.problem) await recall.write(part, side, seen);
    return seen;
  };

  const recalled = await recall.read('sample', checks.sampleSchema);
  let last = await onBoth(async (side) => {
    const earlier = recalled[side];
    if (!earlier) return sample(side, options.dimensions);
    // A shortfall may have been an accident, and would then hide a loss in every later diff.
    const doubtful = checks.shortfallsOf(builds[side].adapter, earlier);
    return doubtful.length > 0 ? sample(side, doubtful, earlier) : earlier;
  });
  // The fault may be in today's machine, on which the remembered build would fail too.
  if (!ran(last) && (recalled.from || recalled.to))
    last = await onBoth((side) => sample(side, options.dimensions));
  await onBoth((side) => remembered('sample', side, last[side]));

  rounds.push(last);
  while (ran(last) && rounds.length < ROUNDS) {
    const traits = outermost([...onlyIn('from', rounds), ...onlyIn('to', rounds)]);
    // A level rests on more than one event's timing, and a lost one can take a whole timeout to see.
    const changed = rounds.length === 1 ? changedIn(rounds) : [];
    if (traits.length + changed.length === 0) break;
    const dimensions = [...new Set([...changed, ...scenariosShowing(traits).flatMap(dimensionsOf)])];
    // Where only events are in question, the remembered build's earlier repeats serve as well as new ones.
    const part = `repeat-${rounds.length}`;
    const repeated =
      changedIn(rounds.slice(0, 1)).length > 0 ? {} : await recall.read(part, checks.sampleSchema);
    last = await onBoth(async (side) => {
      const earlier = recalled[side] && repeated[side];
      if (earlier && dimensions.every((name) => earlier.seen[name]?.observed)) return earlier;
      return remembered(part, side, await sample(side, dimensions));
    });
    rounds.push(last);
  }

  const sideOf = (side: Side): DiffReport[Side] => ({
    binary: builds[side].adapter.binary ?? '',
    binaryVersion: builds[side].version,
    outcome: last[side].problem ? 'failed' : 'observed',
    note: last[side].problem,
  });
  return { from: sideOf('from'), to: sideOf('to'), ...judgeRounds(rounds) };
}

const ran = ({ from, to }: Round): boolean => !from.problem && !to.problem;

export function judgeRounds(rounds: readonly Round[]): Findings {
  const [first, last] = [rounds[0], rounds.at(-1)];
  if (!first || !last || last.from.problem) return {};
  const detail = last.to.problem;
  if (detail)
    return { broken: [{ area: 'capability', summary: 'harn cannot run a turn on the new build.', detail }] };
  const [changed, suspected] = [changedIn(rounds), changedIn([first])];
  const noteOf = (side: Side, name: Dimension): string | undefined => first[side].seen[name]?.note;
  const verdicts = changed.map((dimension) => {
    const [from = '', to = ''] = [levelIn(first.from, dimension), levelIn(first.to, dimension)];
    const lost = checks.isBelow(to, from);
    return { dimension, from, to, lost, note: noteOf(lost ? 'to' : 'from', dimension) };
  });
  const notCompared = DIMENSIONS.flatMap((dimension) => {
    if (changed.includes(dimension)) return [];
    if (suspected.includes(dimension))
      return { dimension, reason: 'Its verdict on one build changed from run to run.' };
    const blind = (['to', 'from'] as const).find(
      (side) => levelIn(first[side], dimension) === checks.UNAVAILABLE,
    );
    return blind ? { dimension, reason: noteOf(blind, dimension) ?? 'It was skipped.' } : [];
  });
  const shapes = (side: Side): DiffReport['appeared'] =>
    outermost(onlyIn(side, rounds)).map(({ event, field }) => ({ event, field }));
  const broken = breaksOf(verdicts.filter(({ lost }) => lost));
  const events = { appeared: shapes('to'), vanished: shapes('from') };
  return { compared: true, broken, lost: broken.length > 0, verdicts, ...events, notCompared };
}

/** Rows that were lost for one reason are told together. */
function breaksOf(lost: DiffReport['verdicts']): Break[] {
  return lost.flatMap((row) => {
    const alike = lost.filter((other) => other.to === row.to && other.note === row.note);
    if (alike[0] !== row) return [];
    const names = alike.map(({ dimension }) => dimension).join(', ');
    const now =
      row.to === checks.UNAVAILABLE
        ? 'can no longer run'
        : `${alike.length > 1 ? 'are' : 'is'} now ${row.to}`;
    return { area: 'capability', summary: `${names} ${now}.`, detail: row.note };
  });
}
