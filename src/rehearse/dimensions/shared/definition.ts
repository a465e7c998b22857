import type { Observation } from '../../../catalog/records/schemas.js';
import type { Feature } from '../../../sdk/index.js';
import type { ScenarioFixture } from '../../scenario/fixture.js';
import type { Scenario } from '../../scenario/run.js';
import type { Trial } from './trial.js';

export interface DimensionScenario<Seen = unknown> extends Scenario<Seen> {
  /** On an adapter without this feature, its dimensions are `unsupported` and no turn runs. */
  needs?: Feature;
  /** Slow ones start first, so that the last to finish is a short one. */
  slow?: boolean;
  /** `wanted` are its dimensions that this rehearsal observes. */
  run(fixture: ScenarioFixture, wanted?: readonly Definition<string>[]): Promise<Seen>;
}

/** A dimension. Its name and heading are listed in `sdk/dimensions.ts`. */
export interface Definition<Name extends string, Seen = unknown> {
  name: Name;
  /** What a claim of it says, for the docs. */
  meaning: string;
  /** What its scenario must see, for the docs. */
  evidence: string;
  /** Dimensions that one turn shows together name the same scenario, which then runs once. */
  scenario: DimensionScenario<Seen>;
  /** A feature that this dimension needs, and that the others of its scenario do not. */
  needs?: Feature;
  /** What it adds to the turns that small dimensions share. Each call gives fresh nonces. */
  trials?(fixture: ScenarioFixture): Trial | Trial[];
  /** It may run further turns in the scenario's fixture. The dimensions of a scenario do so in the order of reports. */
  observe(seen: Seen, fixture: ScenarioFixture): Observation | Promise<Observation>;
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
