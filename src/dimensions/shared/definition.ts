import type { Observation } from '../../records/schemas.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Feature } from '../../sdk/index.js';

export interface DimensionScenario<Seen = unknown> extends Scenario<Seen> {
  /** On an adapter without this feature, its dimensions are `unsupported` and no turn runs. */
  needs?: Feature;
  /** Slow ones start first, so that the last to finish is a short one. */
  slow?: boolean;
}

/**
 * A dimension. Every command loads these, so a definition gets the server and the turn from its fixture, and imports
 * neither.
 */
export interface Definition<Name extends string, Seen = unknown> {
  name: Name;
  /** What a claim of it says, for the docs. */
  meaning: string;
  /** What its scenario must see, for the docs. */
  evidence: string;
  /** Dimensions that one turn shows together name the same scenario, which then runs once. */
  scenario: DimensionScenario<Seen>;
  observe(seen: Seen): Observation;
}

/** Defines a dimension whose scenario is its own, and gives the observation itself. */
export function withOwnScenario<Name extends string>({
  meaning,
  evidence,
  ...scenario
}: Omit<Definition<Name>, 'scenario' | 'observe'> & DimensionScenario<Observation>): Definition<
  Name,
  Observation
> {
  return { name: scenario.name, meaning, evidence, scenario, observe: (observation) => observation };
}
