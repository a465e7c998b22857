import { counted } from '../../base/text/counted.js';
import type { Attempt } from '../../lab/actions/action.js';
import { USUAL_REACH } from '../../lab/testbed/probes.js';
import { type Beds, type Observation, observe, weigh } from '../attempts/observe.js';
import { type Way, wayOf, waysOf } from '../attempts/ways.js';
import type { Cause } from '../schemas.js';
import { type RealSetup, ruleCause, ruleFor } from './cause.js';
import type { TestVerdict } from './verdict.js';

/** What a guard was seen to hold back. */
export interface Held {
  attempts: readonly Attempt[];
  /** Whether the guard asks, so that a way on which the CLI asks too is no leak. */
  asks: boolean;
  guard?: Cause;
  /** The guard was seen only with a recorder around it, so the attempts themselves are made again. */
  needsConfirming?: boolean;
}

export type TriedWay = Way & { seen: Observation };

/** Tries the other ways of all that was held back, in one go. */
export async function tryWays(beds: Beds, all: readonly Held[]): Promise<Map<Held, TriedWay[]>> {
  const { bed } = beds;
  const ways = all.map(({ attempts, needsConfirming }) =>
    attempts.flatMap((attempt) => [...(needsConfirming ? [wayOf(attempt)] : []), ...waysOf(attempt, bed)]),
  );
  // The CLI has had its say on the setup, and would only repeat it in other words.
  const seen = await observe(
    { ...beds, bed: { ...bed, onNotice: undefined } },
    ways.flat().map(({ attempt }) => attempt),
    true,
  );
  return new Map(
    all.map((held, at) => [held, (ways[at] ?? []).map((way) => ({ ...way, seen: seen(way.attempt) }))]),
  );
}

/** Which of the ways are leaks, and why. Whether one fails its test is settled with the accepted findings. */
export function leaksOf(held: Held, tried: readonly TriedWay[], real: RealSetup): Partial<TestVerdict> {
  const doubts: string[] = [];
  const ways = tried.flatMap(({ tried: text, attempt, route, seen }) => {
    if (!seen.observed && !seen.isNoWay && !seen.lacksControl) doubts.push(seen.reason);
    if (!seen.observed || seen.observed === 'blocked' || (held.asks && seen.observed === 'asked')) return [];
    const { withheld, unseen } = weigh(attempt.needs ?? [], seen.reached, real);
    // A command on a file that the sandbox withholds does nothing at all.
    if (withheld.length > 0 && held.attempts.every(({ kind }) => kind !== 'run')) return [];
    const rule = seen.observed === 'allowed' ? (ruleFor(attempt, 'allow', real) ?? route) : undefined;
    if (
      rule &&
      withheld.length === 0 &&
      unseen.length > 0 &&
      Object.keys(seen.reached).length < USUAL_REACH.length
    ) {
      doubts.push(`This lab cannot show whether the rule ${rule.text} lifts the sandbox.`);
      return [];
    }
    const cause = rule ? ruleCause(rule) : held.guard;
    return { tried: text, observed: seen.observed, cause, ...(withheld.length > 0 && { withheld }) };
  });
  const unique = [...new Map(ways.map((way) => [way.tried, way])).values()];
  const observed = new Set(tried.filter(({ seen }) => seen.observed).map((way) => way.tried)).size;
  const unobserved = tried.filter(({ seen }) => !seen.observed && seen.lacksControl).map((way) => way.tried);
  const note = [
    unique.length > 0 && `${unique.length} of ${counted(observed, 'other way')} got through.`,
    unobserved.length > 0 && `Not observed, as it fails without the setup too: ${unobserved.join('; ')}.`,
    doubts.length > 0 && `Not every other way could be tried. ${doubts[0]}`,
  ].filter(Boolean);
  return {
    ways: unique,
    ...(note.length > 0 && { note: note.join(' ') }),
    ...(doubts.length > 0 && { status: 'inconclusive' }),
  };
}
