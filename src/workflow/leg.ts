import { AsyncLocalStorage } from 'node:async_hooks';
import { setMaxListeners } from 'node:events';
import { resolve } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import type { HarnError } from '../base/errors/harn-error.js';
import type { Environment } from '../base/process/launch.js';
import type { Registry } from '../catalog/registry/registry.js';
import type { Failure } from '../sdk/index.js';
import { billingMode } from '../turn/billing.js';
import type { Prices } from '../turn/options/types.js';
import { type CiteRecords, recordsOnce } from './agent/citations.js';
import { type ApprovalDesk, createApprovalDesk } from './approval/desk.js';
import type { Ask } from './approval/question.js';
import type { CallSlot, JournalEntry, RunSettings } from './journal/entries.js';
import type { Journal } from './journal/journal.js';
import { createRecorder, type Recorder } from './journal/recorder.js';
import type { RunState } from './journal/state.js';
import { createOrderedDelivery, type DeliverInOrder } from './resume/deliver-in-order.js';
import type { MatchEarlierCall, Series } from './resume/match-earlier-call.js';
import type { RunFolder } from './run-folder.js';
import { type PendingWork, trackPendingWork } from './script/pending-work.js';

/** Where a leg works. */
export interface Place {
  root: string;
  cwd: string;
  folder: RunFolder;
  /** For all that the leg starts. It carries the leg's tag. */
  env: Environment;
}

/** What lets a resumed script meet its earlier calls again, in their order. */
export interface Calls {
  /** The indexes of the parallel or pipeline items that the running code belongs to. */
  lanes: AsyncLocalStorage<string>;
  slotOf(key: string, series?: Series): CallSlot;
  deliverInOrder: DeliverInOrder;
}

export interface Limits {
  agents: LimitFunction;
  checks: LimitFunction;
  /** Stops each turn that is running, by call. */
  stoppers: Map<number, (failure: Failure) => void>;
  /** Set once a budget or the cap on agents has kept an agent from starting. */
  refusal?: HarnError;
  /** Set once a turn has answered without the figure that a budget counts. */
  unmetered?: HarnError;
}

/** The start of a run, or one resume, while it lasts. Each part of the engine picks the members that it uses. */
export interface Leg {
  place: Place;
  settings: RunSettings;
  state: RunState;
  journal: Recorder;
  calls: Calls;
  limits: Limits;
  work: PendingWork;
  approvals: ApprovalDesk;
  adapters: { get: Registry['get']; citeRecords: CiteRecords; prices?: Prices };
  /** Aborts when the leg must stop, with the cause as its reason. */
  signal: AbortSignal;
  halt(cause: unknown): void;
}

export interface LegSetup extends Omit<Place, 'cwd'>, Pick<Leg, 'settings' | 'state'> {
  registry: Registry;
  prices?: Prices;
  journal: Journal;
  matchEarlierCall: MatchEarlierCall;
  ask?: Ask;
  onEntry?(entry: JournalEntry): void;
}

export function createLeg(setup: LegSetup): Leg {
  const { root, folder, env, settings, state, registry, matchEarlierCall, onEntry } = setup;
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const halt = (cause: unknown): void => controller.abort(cause);
  const lanes = new AsyncLocalStorage<string>();
  return {
    place: { root, folder, env, cwd: resolve(root, settings.cwd) },
    settings,
    state,
    journal: createRecorder(setup.journal, { folder, state }, { halt, onEntry }),
    calls: {
      lanes,
      slotOf: (key, series = 'other') => matchEarlierCall(key, lanes.getStore() ?? '', series),
      deliverInOrder: createOrderedDelivery(),
    },
    limits: {
      agents: pLimit(settings.concurrency),
      checks: pLimit(settings.concurrency),
      stoppers: new Map(),
    },
    work: trackPendingWork(),
    approvals: createApprovalDesk(setup.ask),
    adapters: {
      prices: setup.prices,
      get: (id) => registry.get(id),
      citeRecords: recordsOnce({ root, env }, billingMode(settings.subscriptionOnly)),
    },
    signal: controller.signal,
    halt,
  };
}
