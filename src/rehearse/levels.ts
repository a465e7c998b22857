import { HarnError } from '../base/errors/harn-error.js';
import { levelOf } from '../catalog/records/observation.js';
import { claimedDimensions, claimOf } from '../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import { redirectOf } from '../lab/model/redirect-of.js';
import type { Dimension } from '../sdk/index.js';
import { type Rehearsal, type RehearseOptions, rehearse } from './rehearse.js';

/** How far a dimension worked. Without `observed`, the note says why nothing was seen. */
export interface Seen {
  observed?: string;
  note?: string;
  /** This machine lacks something that the scenario needs, so no build could show it here. */
  skipped?: boolean;
}

export type LevelOptions = Omit<RehearseOptions, 'root'> & { dimensions: readonly Dimension[] };

const RANKS = ['unsupported', 'partial', 'supported'];

export const isBelow = (level: string, other: string): boolean => RANKS.indexOf(level) < RANKS.indexOf(other);

/** Whether a level is less than a claim promises. Where nothing is promised, only `unsupported` falls short. */
export const fallsShort = (level: string, claim: string): boolean =>
  level === 'unsupported' || isBelow(level, claim);

/** Rehearses one build and stores nothing. `problem` says why not even a plain turn ran. */
export async function rehearseLevels(
  adapter: RegisteredAdapter,
  options: LevelOptions,
): Promise<{ problem?: string; seen: Record<string, Seen> }> {
  const [{ summary, results }] = (await rehearse([adapter], options)) as [Rehearsal];
  if (summary.outcome === 'skipped')
    throw new HarnError('unsupported', `${summary.adapter} cannot be rehearsed. ${summary.note}`);
  if (!results) return { problem: summary.note, seen: {} };
  const see = (name: Dimension): Seen => {
    const observation = results.observations[name];
    if (!observation) return { note: results.inconclusive[name] };
    const observed = levelOf(observation, claimOf(adapter.profile, name));
    return { observed, note: observation.note, ...(!observed && { skipped: true }) };
  };
  return { seen: Object.fromEntries(options.dimensions.map((name) => [name, see(name)])) };
}

/** The named dimensions, or else all. One that the adapter does not offer would fail on every release. */
export function offeredDimensions(
  adapter: RegisteredAdapter,
  named: readonly Dimension[] | undefined,
): Dimension[] {
  const { profile } = adapter;
  const redirect = redirectOf(adapter);
  if (typeof redirect === 'string')
    throw new HarnError('unsupported', `${profile.id} cannot be rehearsed. ${redirect}`);
  const isOffered = (name: Dimension): boolean =>
    !profile.notApplicable?.[name] && claimOf(profile, name) !== 'unsupported';
  const refused = named?.find((name) => !isOffered(name));
  if (!refused) return [...(named ?? claimedDimensions(profile))].filter(isOffered);
  throw new HarnError(
    'usage',
    `The adapter ${profile.id} does not offer ${refused}, so no release can show it.`,
    {
      hint: `See: harn adapter show ${profile.id}`,
    },
  );
}
