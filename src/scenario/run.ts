import { join } from 'node:path';
import type { LimitFunction } from 'p-limit';
import { SCENARIOS } from '../dimensions/index.js';
import { playPlainTurn } from '../dimensions/plain-turn.js';
import { HarnError, messageOf } from '../errors/harn-error.js';
import { storableNote, unsupported } from '../records/observation.js';
import type { Observations } from '../records/schemas.js';
import type { Dimension } from '../sdk/index.js';
import { probeBinary } from '../turn/binary/binary.js';
import { inspectHost } from '../turn/host.js';
import { openStage, type Production, type Stage } from './fixture.js';
import type { Scenario } from './scenario.js';

export interface Performance {
  observations: Observations;
  /** Why a dimension was left out, by dimension. */
  inconclusive: Record<string, string>;
}

export interface Programme {
  /** The version that the operator's own environment gets. */
  version: string;
  dimensions: readonly Dimension[];
  folder: string;
  /** Shared by all adapters, since the cores are. */
  limit: LimitFunction;
  onProgress?(state: 'running' | 'done', dimensions: readonly Dimension[]): void;
  /** Each line that the CLI prints, with the dimensions of its scenario. The plain turn has none. */
  onOutput?(message: Record<string, unknown> | string, scenario: readonly Dimension[]): void;
}

/** Plays a plain turn and then, if that reached the server, every scenario that is asked for. Throws if it did not. */
export async function performAll(production: Production, programme: Programme): Promise<Performance> {
  const { dimensions, onProgress } = programme;
  const performance: Performance = { observations: {}, inconclusive: {} };
  const wanted = (names: readonly string[]): Dimension[] => dimensions.filter((name) => names.includes(name));
  const keep = (observations: Observations): void => {
    for (const name of wanted(Object.keys(observations))) {
      const { note, ...observation } = observations[name] ?? { observed: 'unsupported' };
      const stored = note && storableNote(note, note.match(/\bnonce[0-9a-f]{16}/g) ?? []);
      performance.observations[name] = { ...observation, ...(stored && { note: stored }) };
    }
  };
  let stages = 0;
  const onStage = <T>(shown: Dimension[], work: (stage: Stage) => Promise<T>): Promise<T> =>
    programme.limit(async () => {
      production.signal?.throwIfAborted();
      onProgress?.('running', shown);
      const scenario = stages === 0 ? [] : shown;
      const onOutput: Production['onOutput'] = (message) => programme.onOutput?.(message, scenario);
      const stage = await openStage({ ...production, onOutput }, join(programme.folder, String(stages++)));
      try {
        return await work(stage);
      } finally {
        await stage.close();
        onProgress?.('done', shown);
      }
    });

  const later = SCENARIOS.filter((scenario) => wanted(scenario.dimensions).length > 0);
  const first = dimensions.filter((name) => !later.some((scenario) => scenario.dimensions.includes(name)));
  keep(await onStage(first, (stage) => openWithPlainTurn(stage, programme.version)));

  await Promise.all(
    later.map((scenario) => {
      const shown = wanted(scenario.dimensions);
      return onStage(shown, (stage) => attempt(scenario, stage)).then(keep, (error: unknown) => {
        for (const name of shown) performance.inconclusive[name] = storableNote(messageOf(error));
      });
    }),
  );
  production.signal?.throwIfAborted();
  return performance;
}

async function openWithPlainTurn(stage: Stage, version: string): Promise<Observations> {
  const { take, observations } = await playPlainTurn(stage);
  if (take.requests.length === 0) {
    throw new Error(
      `A plain turn never reached the scripted server: ${take.result.error?.message ?? 'it claimed success'}`,
    );
  }
  // A version manager can choose by folder and home, and the record must name what really ran.
  const staged = await probeBinary(stage.adapter, stage.env, { cwd: stage.workspace });
  if (staged.state === 'found' && staged.version !== version) {
    throw new Error(
      `In a clean home, version ${staged.version} starts and not ${version}. Name the executable with --binary.`,
    );
  }
  return observations;
}

async function attempt(scenario: Scenario, stage: Stage): Promise<Observations> {
  const forAll = (observation: Observations[string]): Observations =>
    Object.fromEntries(scenario.dimensions.map((name) => [name, observation]));
  const { missing } = inspectHost(stage.adapter, stage.workspace, stage.env);
  const lack = scenario.dimensions.map((name) => missing?.[name]).find(Boolean);
  if (lack) return forAll({ observed: 'skipped', note: lack });
  try {
    return await scenario.perform(stage);
  } catch (error) {
    // An option that the adapter refuses is something it does not expose, whatever the vendor could do.
    if (error instanceof HarnError && error.code === 'unsupported') return forAll(unsupported(error.message));
    throw error;
  }
}
