import type { LimitFunction } from 'p-limit';
import { type Level, levelOf } from '../../../catalog/records/observation.js';
import { claimOf } from '../../../catalog/registry/dimensions.js';
import type { RegisteredAdapter } from '../../../catalog/registry/registry.js';
import { type Rehearsal, type RehearseOptions, rehearseOne } from '../../../rehearse/rehearse.js';
import type { Dimension } from '../../../sdk/index.js';
import { type Trait, traitsOf } from './shapes.js';

/** Vendor output is unbounded, so what is kept of it cannot be. */
const MAX_TRAITS = 50_000;

/** A trait, with the names of the scenarios that showed it. */
export type Sighting = Trait & { scenarios: Set<string> };

/** What one rehearsal of one build showed. */
export interface Sample {
  summary: Rehearsal['summary'];
  /** By dimension. One that was skipped or inconclusive is absent. */
  verdicts: Map<Dimension, { verdict: Level; note?: string }>;
  /** Why a dimension is absent from `verdicts`. */
  unseen: Map<Dimension, string>;
  /** By key. */
  traits: Map<string, Sighting>;
}

export type SampleOptions = Omit<RehearseOptions, 'root' | 'onOutput'>;

/** Rehearses one build, and stores nothing. */
export async function sampleBuild(
  adapter: RegisteredAdapter,
  options: SampleOptions,
  limit: LimitFunction,
): Promise<Sample> {
  const traits: Sample['traits'] = new Map();
  const onOutput: RehearseOptions['onOutput'] = (message, scenario) => {
    for (const trait of traitsOf(message)) {
      if (!traits.has(trait.key) && traits.size < MAX_TRAITS)
        traits.set(trait.key, { ...trait, scenarios: new Set() });
      traits.get(trait.key)?.scenarios.add(scenario);
    }
  };
  const { summary, results } = await rehearseOne(adapter, { ...options, onOutput }, limit);
  const unseen = new Map(Object.entries(results?.inconclusive ?? {})) as Sample['unseen'];
  const verdicts: Sample['verdicts'] = new Map();
  for (const [name, observation] of Object.entries(results?.observations ?? {})) {
    const dimension = name as Dimension;
    const verdict = levelOf(observation, claimOf(adapter.profile, dimension));
    if (verdict) verdicts.set(dimension, { verdict, note: observation.note });
    else unseen.set(dimension, observation.note ?? 'It was skipped.');
  }
  return { summary, verdicts, unseen, traits };
}
