import { levelOf } from '../catalog/records/observation.js';
import type { Observation } from '../catalog/records/schemas.js';
import { claimOf } from '../catalog/registry/dimensions.js';
import type { Dimension, Profile } from '../sdk/index.js';
import { BASES, type Basis, type BenchRow } from './schemas.js';

export type Cell = Omit<BenchRow, 'adapter' | 'dimension'>;

/** What each kind of check saw of one dimension. */
export type Evidence = Partial<Record<Basis, Observation>>;

const SOURCES: Partial<Record<Basis, string>> = {
  rehearsed: 'The rehearsal',
  adapter: "The adapter's own check",
};

/** The only place where drift arises. The strongest observation decides; a weaker one that disagrees is noted. */
export function reconcile(profile: Profile, dimension: Dimension, evidence: Evidence): Cell {
  const reason = profile.notApplicable?.[dimension];
  if (reason)
    return {
      declared: 'not_applicable',
      observed: 'unknown',
      verdict: 'not_applicable',
      basis: 'declared',
      note: reason,
    };

  const declared = claimOf(profile, dimension);
  const [strongest, ...weaker] = BASES.flatMap((basis) => {
    const observation = evidence[basis];
    const observed = observation && levelOf(observation, declared);
    return observation && observed ? [{ basis, observed, note: observation.note }] : [];
  });
  const drifts = strongest !== undefined && declared !== 'unknown' && strongest.observed !== declared;
  // What the host could not try is shown as such, unless there is a live observation or a drift to show.
  if (evidence.rehearsed?.observed === 'skipped' && !drifts && strongest?.basis !== 'attested') {
    return {
      declared,
      observed: 'unknown',
      verdict: 'skipped',
      basis: 'declared',
      note: evidence.rehearsed.note,
    };
  }
  if (!strongest) return { declared, observed: 'unknown', verdict: 'unknown', basis: 'declared' };

  const { basis, observed } = strongest;
  const notes = [
    drifts && `Claimed ${declared}, observed ${observed}.`,
    !drifts && observed === 'partial' && profile.capabilities[dimension]?.note,
    strongest.note,
    ...weaker.map(
      (other) => other.observed !== observed && `${SOURCES[other.basis]} says ${other.observed}.`,
    ),
  ];
  return {
    declared,
    observed,
    verdict: drifts ? 'drift' : observed,
    basis,
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}
