import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { storableNote, unsupported } from '../catalog/records/observation.js';
import type { Observation, Observations } from '../catalog/records/schemas.js';
import type { Dimension } from '../sdk/index.js';
import { probeBinary } from '../turn/binary/binary.js';
import { inspectHost } from '../turn/host.js';
import { requireFeature } from '../turn/options/features.js';
import { DEFINITIONS } from './dimensions/index.js';
import type { Definition, DimensionScenario } from './dimensions/shared/definition.js';
import { type PlainTurn, plainTurn } from './dimensions/shared/plain-turn.js';
import type { ScenarioFixture } from './scenario/fixture.js';
import type { RunScenario } from './scenario/run.js';

export interface ScenarioResults {
  observations: Observations;
  /** Why a dimension was left out, by dimension. */
  inconclusive: Record<string, string>;
}

/** Gives what a scenario saw, and runs it if no dimension has asked yet. */
type See = () => Promise<unknown>;

/** The dimensions that the scenario of this name shows. */
export const dimensionsOf = (scenario: string): Dimension[] =>
  DEFINITIONS.filter((definition) => definition.scenario.name === scenario).map(({ name }) => name);

/**
 * Runs a plain turn and then, if that reached the server, the scenarios of these dimensions. Throws if it did not.
 * `version` is the one that the operator's own environment gets.
 */
export async function observeDimensions(
  run: RunScenario,
  dimensions: readonly Dimension[],
  version: string,
): Promise<ScenarioResults> {
  const results: ScenarioResults = { observations: {}, inconclusive: {} };
  const wanted = DEFINITIONS.filter(({ name }) => dimensions.includes(name));
  const shownBy = (scenario: DimensionScenario): Definition<Dimension>[] =>
    wanted.filter((definition) => definition.scenario === scenario);
  const leaveOpen = (definitions: Definition<Dimension>[], error: unknown): void => {
    for (const { name } of definitions) results.inconclusive[name] = storableNote(messageOf(error));
  };
  const keep = async (scenario: DimensionScenario, fixture: ScenarioFixture, see: See): Promise<void> => {
    for (const definition of shownBy(scenario)) {
      try {
        results.observations[definition.name] = storable(await attempt(definition, fixture, see));
      } catch (error) {
        leaveOpen([definition], error);
      }
    }
  };

  await run({
    name: plainTurn.name,
    async run(fixture) {
      const opening = await runOpeningTurn(fixture, version);
      await keep(plainTurn, fixture, async () => opening);
    },
  });

  const later = [...new Set(wanted.map(({ scenario }) => scenario))]
    .filter((scenario) => scenario !== plainTurn)
    .sort((a, b) => Number(b.slow ?? false) - Number(a.slow ?? false));
  await Promise.all(
    later.map((scenario) => {
      let seen: Promise<unknown> | undefined;
      const runOnce = (fixture: ScenarioFixture): Promise<void> =>
        keep(scenario, fixture, () => (seen ??= scenario.run(fixture, shownBy(scenario))));
      return run({ ...scenario, run: runOnce }).catch((error) => leaveOpen(shownBy(scenario), error));
    }),
  );
  return results;
}

async function runOpeningTurn(fixture: ScenarioFixture, version: string): Promise<PlainTurn> {
  const seen = await plainTurn.run(fixture);
  const { requests, result } = seen.turn;
  if (requests.length === 0) {
    throw new Error(
      `A plain turn never reached the scripted server: ${result.error?.message ?? 'it claimed success'}`,
    );
  }
  // A version manager can choose by folder and home, and the record must name what really ran.
  const started = await probeBinary(fixture.adapter, fixture.env, { cwd: fixture.workspace });
  if (started.state === 'found' && started.version !== version) {
    throw new Error(
      `In a clean home, version ${started.version} starts and not ${version}. Name the executable with --binary.`,
    );
  }
  return seen;
}

/** Observes a dimension, if the host and the adapter can run its scenario. */
async function attempt(
  { name, needs, scenario, observe }: Definition<Dimension>,
  fixture: ScenarioFixture,
  see: See,
): Promise<Observation> {
  // Every rehearsal runs the plain turn, so the host lacks nothing for it.
  const host =
    scenario === plainTurn ? undefined : inspectHost(fixture.adapter, fixture.workspace, fixture.env);
  const lack = host?.missing?.[name];
  if (lack) return { observed: 'skipped', note: lack };
  try {
    for (const feature of [needs, scenario.needs]) if (feature) requireFeature(fixture.adapter, feature);
    return await observe(await see(), fixture);
  } catch (error) {
    // An option that the adapter refuses is something it does not expose, whatever the vendor could do.
    if (error instanceof HarnError && error.code === 'unsupported') return unsupported(error.message);
    throw error;
  }
}

function storable({ note, ...observation }: Observation): Observation {
  const stored = note && storableNote(note, note.match(/\bnonce[0-9a-f]{16}/g) ?? []);
  return { ...observation, ...(stored && { note: stored }) };
}
