import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { isMocked } from '../base/config/mock-marker.js';
import { messageOf } from '../base/errors/harn-error.js';
import { settleAll } from '../base/settle.js';
import { oneLine } from '../base/text/plain.js';
import { prepareStore, writeRecord } from '../catalog/records/store.js';
import { subjectOf } from '../catalog/records/subject.js';
import type { RegisteredAdapter } from '../catalog/registry/registry.js';
import { type Lab, type LabOptions, openLab } from '../lab/lab.js';
import { redirectOf } from '../lab/model/redirect-of.js';
import { DIMENSIONS } from '../sdk/dimensions.js';
import type { Dimension } from '../sdk/index.js';
import { type BinaryState, notInstalledMessage, probeBinary } from '../turn/binary/binary.js';
import { dimensionsOf, observeDimensions, type ScenarioResults } from './observe.js';
import { type RunOptions, scenarioRunner } from './scenario/run.js';
import { openTrace } from './trace.js';

export const DEFAULT_TIMEOUT_MS = 60_000;

export interface RehearseOptions extends LabOptions, Pick<RunOptions, 'onOutput'> {
  /** The coordination root to store records under. Without it, nothing is stored. */
  root?: string;
  /** Default: all. */
  dimensions?: readonly Dimension[];
  /** A folder in which to keep each scenario's arguments, traffic and model requests. */
  trace?: string;
  /** For each turn. */
  timeoutMs?: number;
  onProgress?(adapter: string, state: 'queued' | 'running' | 'done', dimensions: readonly Dimension[]): void;
}

export interface Rehearsal {
  adapter: RegisteredAdapter;
  binary: BinaryState;
  /** The entry in the report. */
  summary: {
    adapter: string;
    outcome: 'recorded' | 'observed' | 'skipped' | 'failed';
    binaryVersion?: string;
    durationMs?: number;
    note?: string;
  };
  /** Absent when it was skipped or has failed. */
  results?: ScenarioResults;
}

/** Runs each adapter's real CLI against a scripted model. One adapter's failure does not stop the others. */
export async function rehearse(
  adapters: readonly RegisteredAdapter[],
  options: RehearseOptions,
): Promise<Rehearsal[]> {
  await using lab = await openLab({ env: options.env, signal: options.signal });
  const shared = { ...options, lab, limit: scenarioLimit() };
  return await settleAll(adapters.map((adapter) => rehearseOne(adapter, shared)));
}

/** How many scenarios run at once: one more than the cores, since every scenario also waits. */
export const scenarioLimit = (): LimitFunction => pLimit(Math.min(availableParallelism() + 1, 8));

/** What rehearsals that run side by side share. */
export interface SharedLab {
  lab: Lab;
  limit: LimitFunction;
}

export async function rehearseOne(
  adapter: RegisteredAdapter,
  options: RehearseOptions & SharedLab,
): Promise<Rehearsal> {
  const { env, signal, lab, limit, onOutput, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  // Under `harn mock`, the CLI on the PATH need not be the one that this host runs.
  const root = isMocked(env) ? undefined : options.root;
  const { profile } = adapter;
  const started = Date.now();
  const binary = await probeBinary(adapter, env, { signal });
  signal?.throwIfAborted();
  const ended = (
    outcome: Rehearsal['summary']['outcome'],
    note?: string,
    results?: ScenarioResults,
  ): Rehearsal => {
    const ran = outcome !== 'skipped' && { durationMs: Date.now() - started };
    const version = binary.state === 'found' && { binaryVersion: binary.version };
    const summary = { adapter: profile.id, outcome, ...version, ...ran, ...(note && { note }) };
    return { adapter, binary, results, summary };
  };
  const redirect = redirectOf(adapter);
  if (typeof redirect === 'string') return ended('skipped', redirect);
  if (binary.state === 'missing') return ended('skipped', notInstalledMessage(adapter));
  if (binary.state === 'no_version') return ended('failed', binary.reason);

  if (root) await prepareStore({ root, env }, 'rehearsal');
  const subject = subjectOf(adapter, binary);
  const dimensions = (options.dimensions ?? DIMENSIONS).filter((name) => !profile.notApplicable?.[name]);
  const onProgress: RunOptions['onProgress'] = (state, scenario) =>
    options.onProgress?.(
      profile.id,
      state,
      dimensionsOf(scenario).filter((name) => dimensions.includes(name)),
    );
  options.onProgress?.(profile.id, 'queued', dimensions);

  const onTraffic = options.trace === undefined ? undefined : openTrace(join(options.trace, profile.id));
  let results: ScenarioResults;
  try {
    const runnable = { ...adapter, binary: binary.path, release: undefined };
    const target = { adapter: runnable, redirect, lab, timeoutMs };
    const run = scenarioRunner(target, { limit, onProgress, onOutput, onTraffic });
    results = await observeDimensions(run, dimensions, binary.version);
    signal?.throwIfAborted();
  } catch (error) {
    signal?.throwIfAborted();
    return ended('failed', oneLine(messageOf(error), 600));
  }

  const open = Object.entries(results.inconclusive).map(([name, why]) => `${name} is inconclusive: ${why}`);
  if (!root) return ended('observed', open.join(' '), results);
  await writeRecord({ root, env }, 'rehearsal', { ...subject, observations: results.observations });
  return ended('recorded', open.join(' '), results);
}
