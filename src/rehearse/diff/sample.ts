import { claimOf } from '../../registry/dimensions.js';
import type { RegisteredAdapter } from '../../registry/registry.js';
import type { Dimension } from '../../sdk/index.js';
import { type Rehearsal, type RehearseOptions, rehearse } from '../rehearse.js';
import { type Trait, traitsOf } from './shapes.js';

/** Vendor output is unbounded, so what is kept of it cannot be. */
const MAX_TRAITS = 50_000;

/** A trait, with the scenarios that showed it. A scenario goes by its first dimension, and the plain turn by ''. */
export type Sighting = Trait & { scenarios: Set<Dimension | ''> };

/** What one rehearsal of one build showed. */
export interface Sample {
  summary: Rehearsal['summary'];
  /** By dimension. One that was skipped or inconclusive is absent. */
  verdicts: Map<Dimension, { verdict: 'supported' | 'partial' | 'unsupported'; note?: string }>;
  /** Why a dimension is absent from `verdicts`. */
  unseen: Map<Dimension, string>;
  /** By key. */
  traits: Map<string, Sighting>;
}

export type SampleOptions = Omit<RehearseOptions, 'root' | 'onOutput'>;

/** Rehearses one build, and stores nothing. */
export async function takeSample(adapter: RegisteredAdapter, options: SampleOptions): Promise<Sample> {
  const traits: Sample['traits'] = new Map();
  const onOutput: RehearseOptions['onOutput'] = (message, [scenario]) => {
    for (const trait of traitsOf(message)) {
      if (!traits.has(trait.key) && traits.size < MAX_TRAITS)
        traits.set(trait.key, { ...trait, scenarios: new Set() });
      traits.get(trait.key)?.scenarios.add(scenario ?? '');
    }
  };
  const [{ summary, performance }] = (await rehearse([adapter], { ...options, onOutput })) as [Rehearsal];
  const unseen = new Map(Object.entries(performance?.inconclusive ?? {})) as Sample['unseen'];
  const verdicts: Sample['verdicts'] = new Map();
  for (const [name, { observed, graded, note }] of Object.entries(performance?.observations ?? {})) {
    const dimension = name as Dimension;
    // As on the bench, a pass confirms a partial claim unless the scenario can tell the two apart.
    const partly = observed === 'supported' && !graded && claimOf(adapter.profile, dimension) === 'partial';
    if (observed === 'skipped') unseen.set(dimension, note ?? 'It was skipped.');
    else verdicts.set(dimension, { verdict: partly ? 'partial' : observed, note });
  }
  return { summary, verdicts, unseen, traits };
}
