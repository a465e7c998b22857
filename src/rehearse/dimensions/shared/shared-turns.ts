import { SUPPORTED } from '../../../catalog/records/observation.js';
import type { ScenarioFixture } from '../../scenario/fixture.js';
import type { Definition, DimensionScenario } from './definition.js';
import { runTrials, type Trial } from './trial.js';

/** The names of the dimensions that passed. */
export type Passed = ReadonlySet<string>;

/**
 * Starting a CLI is most of a rehearsal's cost, so small trials share two turns. Only a pass counts there: whatever
 * fails is tried again by itself, so that one dimension's fault is never laid on another.
 */
const sharedTurns: DimensionScenario<Passed> = {
  name: 'sharedTurns',
  slow: true,
  async run(fixture, wanted = []) {
    const entries = wanted.flatMap((definition) =>
      trialsOf(definition, fixture).map((trial) => ({ name: definition.name, trial })),
    );
    const passed = new Set(entries.map(({ name }) => name));
    if (passed.size < 2) return new Set();
    for (const apart of [false, true]) {
      const sharing = entries.filter(({ trial }) => Boolean(trial.apart) === apart);
      if (sharing.length === 0) continue;
      const trials = sharing.map(({ trial }) => trial);
      const turn = await runTrials(trials, fixture).catch(() => undefined);
      for (const { name, trial } of sharing)
        if (!turn || (await trial.judge(turn)).observed !== 'supported') passed.delete(name);
    }
    return passed;
  },
};

/** None for a dimension that cannot be tried on this adapter. Its own attempt says why. */
function trialsOf({ needs, trials }: Definition<string>, fixture: ScenarioFixture): Trial[] {
  if (!trials || (needs && !fixture.adapter.features.includes(needs))) return [];
  try {
    return [trials(fixture)].flat();
  } catch {
    return [];
  }
}

/** Defines a dimension that is supported if each of its trials passes. */
export function withTrials<Name extends string>(
  definition: Omit<Definition<Name>, 'scenario' | 'observe'> & Required<Pick<Definition<Name>, 'trials'>>,
): Definition<Name, Passed> {
  return {
    ...definition,
    scenario: sharedTurns,
    async observe(passed, fixture) {
      for (const trial of passed.has(definition.name) ? [] : [definition.trials(fixture)].flat()) {
        const observation = await trial.judge(await runTrials([trial], fixture));
        if (observation.observed !== 'supported') return observation;
      }
      return SUPPORTED;
    },
  };
}
