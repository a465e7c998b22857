import { AsyncLocalStorage } from 'node:async_hooks';
import { setMaxListeners } from 'node:events';
import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { HarnError } from '../errors/harn-error.js';
import { ioError } from '../errors/system-error.js';
import type { Environment } from '../process/launch.js';
import type { Registry } from '../registry/registry.js';
import type { CiteRecords } from './agent/citations.js';
import type { EntryBody, JournalEntry, Payload, RunSettings } from './journal/entries.js';
import type { Journal } from './journal/journal.js';
import { storePayload } from './journal/payload.js';
import { applyEntry, lastLeg, type RunState } from './journal/state.js';
import { createTurnstile, type Turnstile } from './resume/deliver-in-order.js';
import type { Recall } from './resume/match-earlier-call.js';
import type { RunFolder } from './run-folder.js';

/** What the host hands to the engine. */
export interface LegSetup {
  root: string;
  folder: RunFolder;
  settings: RunSettings;
  /** For all that the leg starts. It carries the leg's tag. */
  env: Environment;
  registry: Registry;
  citeRecords: CiteRecords;
  journal: Journal;
  state: RunState;
  recall: Recall;
  onEntry?(entry: JournalEntry): void;
}

/** The start of a run, or one resume, while it lasts. */
export interface Leg extends LegSetup {
  cwd: string;
  /** Aborts when the leg must stop, with the cause as its reason. */
  signal: AbortSignal;
  halt(cause: unknown): void;
  /** Set once the run's folder could not be written. */
  writeFailure?: HarnError;
  /** Set once a budget or the cap on agents has kept an agent from starting. */
  refusal?: HarnError;
  /** Set once a turn has answered without the figure that a budget counts. */
  unmetered?: HarnError;
  lanes: AsyncLocalStorage<string>;
  turnstile: Turnstile;
  limits: Record<'agents' | 'checks', LimitFunction>;
  /** Writes an entry and folds it into the state. A failure halts the leg, and is thrown. */
  record(body: EntryBody): void;
  /** Stores a value for an entry, and fails like `record`. */
  store(json: string): Promise<Payload>;
  /** Says a thing once. */
  warn(message: string): void;
  /** Has `idle` wait for this work. */
  track(work: Promise<unknown>): void;
  /** How much tracked work is under way. */
  busy(): number;
  idle(): Promise<void>;
}

const MAX_WARNINGS = 100;

export function createLeg(setup: LegSetup): Leg {
  const { journal, state, folder, settings } = setup;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const pending = new Set<Promise<unknown>>();
  const failWrite = (error: unknown): never => {
    leg.writeFailure ??= ioError(`write to ${folder.path}`, error);
    leg.halt(leg.writeFailure);
    throw leg.writeFailure;
  };

  const leg: Leg = {
    ...setup,
    cwd: resolve(setup.root, settings.cwd),
    signal: controller.signal,
    halt: (cause) => controller.abort(cause),
    lanes: new AsyncLocalStorage(),
    turnstile: createTurnstile(),
    limits: { agents: pLimit(settings.concurrency), checks: pLimit(settings.concurrency) },
    record(body) {
      let entry: JournalEntry;
      try {
        entry = journal.append(body);
      } catch (error) {
        return failWrite(error);
      }
      applyEntry(state, entry);
      try {
        setup.onEntry?.(entry);
      } catch (error) {
        leg.halt(error);
      }
    },
    store: (json) => storePayload(folder, json).catch(failWrite),
    warn(message) {
      const { warnings } = lastLeg(state);
      if (warnings.length < MAX_WARNINGS && !warnings.includes(message))
        leg.record({ type: 'warning', message });
    },
    track(work) {
      const done = (): boolean => pending.delete(settled);
      const settled: Promise<unknown> = work.then(done, done);
      pending.add(settled);
    },
    busy: () => pending.size,
    async idle() {
      // What was not awaited may, on ending, start more.
      do {
        await Promise.all(pending);
        await nextTurn();
      } while (pending.size > 0);
    },
  };
  return leg;
}
