import type { RegisteredAdapter } from '../../../catalog/registry/registry.js';
import { dimensionsOf } from '../../../rehearse/observe.js';
import { scenarioLimit } from '../../../rehearse/rehearse.js';
import { DIMENSIONS } from '../../../sdk/dimensions.js';
import type { DiffReport } from '../schemas.js';
import { onBoth, type Side } from '../sides.js';
import {
  changedIn,
  onlyIn,
  outermost,
  type Round,
  scenariosShowing,
  UNAVAILABLE,
  verdictOf,
} from './differences.js';
import { type SampleOptions, sampleBuild } from './sample.js';
import type { Shape } from './shapes.js';

/**
 * Some events come only by timing, so a difference must hold in this many rounds. One that came in half of all runs
 * would pass as a difference about once in 500 diffs. Later rounds run only the scenarios that are in question.
 */
const ROUNDS = 5;

export type Capabilities = Pick<
  DiffReport,
  'from' | 'to' | 'lost' | 'verdicts' | 'appeared' | 'vanished' | 'notCompared'
>;

export interface CapabilityOptions extends Omit<SampleOptions, 'onProgress'> {
  /** Gives the listener for one rehearsal of one build. */
  progressOf?(side: Side, round: number): SampleOptions['onProgress'];
}

const RANKS = [UNAVAILABLE, 'unsupported', 'partial', 'supported'];

/** Rehearses two builds of one adapter's CLI side by side, and says what differs. It stores nothing. */
export async function diffCapabilities(
  builds: Record<Side, RegisteredAdapter>,
  options: CapabilityOptions,
): Promise<Capabilities> {
  const rounds: Round[] = [];
  const limit = scenarioLimit();
  const runRound = async (dimensions: SampleOptions['dimensions']): Promise<Round> => {
    const round = await onBoth((side) => {
      const onProgress = options.progressOf?.(side, rounds.length + 1);
      return sampleBuild(builds[side], { ...options, dimensions, onProgress }, limit);
    });
    rounds.push(round);
    return round;
  };

  const first = await runRound(options.dimensions);
  let last = first;
  while (ran(last) && rounds.length < ROUNDS) {
    const traits = outermost([...onlyIn('from', rounds), ...onlyIn('to', rounds)]);
    // A verdict rests on more than one event's timing, and a lost one can take a whole timeout to see.
    const changed = rounds.length === 1 ? changedIn(rounds) : [];
    if (traits.length + changed.length === 0) break;
    last = await runRound([...new Set([...changed, ...scenariosShowing(traits).flatMap(dimensionsOf)])]);
  }

  const sideOf = (side: Side): DiffReport['from'] => {
    const { binaryVersion, outcome, note } = (ran(last) ? first : last)[side].summary;
    return {
      binary: builds[side].binary ?? '',
      binaryVersion,
      outcome,
      ...(outcome === 'failed' && { note }),
    };
  };
  return { from: sideOf('from'), to: sideOf('to'), ...findings(ran(last) ? rounds : []) };
}

const ran = ({ from, to }: Round): boolean => [from, to].every(({ summary }) => summary.outcome !== 'failed');

function findings(rounds: readonly Round[]): Omit<Capabilities, 'from' | 'to'> {
  const [first] = rounds;
  const [changed, suspected] = [changedIn(rounds), changedIn(rounds.slice(0, 1))];
  const verdicts = DIMENSIONS.flatMap((dimension) => {
    const [from, to] = [first?.from.verdicts.get(dimension), first && verdictOf(first.to, dimension)];
    if (!from || !to || !changed.includes(dimension)) return [];
    const lost = RANKS.indexOf(to.verdict) < RANKS.indexOf(from.verdict);
    return [{ dimension, from: from.verdict, to: to.verdict, lost, note: (lost ? to : from).note }];
  });
  const notCompared = DIMENSIONS.flatMap((dimension) => {
    if (changed.includes(dimension)) return [];
    const reason = suspected.includes(dimension)
      ? 'Its verdict on one build changed from run to run.'
      : (first?.to.unseen.get(dimension) ?? first?.from.unseen.get(dimension));
    return reason ? [{ dimension, reason }] : [];
  });
  const shapes = (side: Side): Shape[] =>
    outermost(onlyIn(side, rounds)).map(({ event, field }) => ({ event, field }));
  const lost = verdicts.some((change) => change.lost);
  return { lost, verdicts, appeared: shapes('to'), vanished: shapes('from'), notCompared };
}
