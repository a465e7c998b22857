import { HarnError } from '../base/errors/harn-error.js';
import type { Adapter, Control, Feature, TurnEvent, TurnResult } from '../sdk/index.js';
import { locateBinary, probeBinary, type Runnable } from './binary/binary.js';
import { requireFeature } from './options/features.js';
import { checkText } from './options/prompt.js';
import type { TurnOptions, TurnTaps } from './options/types.js';
import { prepareTurn } from './prepare.js';
import { createConnection } from './running/connection.js';
import { createEventQueue } from './running/event-queue.js';
import { type Job, supervise } from './running/supervise.js';
import { INTERRUPTED } from './running/watchdog.js';

/** A running turn. */
export interface Turn {
  /** Every event, ending with `result`, for one reader. A slow reader slows the vendor; with none, old events are dropped. */
  events: AsyncIterable<TurnEvent>;
  /** Resolves when no process is left to wait for. A failed turn is a result, not a rejection. */
  result: Promise<TurnResult>;
  /** Adds a message to the turn. Throws a `HarnError` if the adapter cannot (`unsupported`) or it is over (`turn_ended`). */
  steer(text: string): void;
  /** Has the conversation summarised once the model has answered, so that a resume starts small. Throws like `steer`. */
  compact(): void;
  /** Stops the turn and all that it started. Safe to call at any time. */
  interrupt(): void;
}

/** Starts one turn. Rejects with a `HarnError`, before anything is launched, if the request cannot be honoured. */
export function startTurn(adapter: Adapter, options: TurnOptions): Promise<Turn> {
  return startTappedTurn(adapter, options, {});
}

/** Runs one turn to its end. */
export async function runTurn(adapter: Adapter, options: TurnOptions): Promise<TurnResult> {
  return (await startTurn(adapter, options)).result;
}

/** The one production path, which runs, rehearsals, attestations and workflows share. */
export async function startTappedTurn(
  adapter: Runnable,
  options: TurnOptions,
  taps: TurnTaps,
): Promise<Turn> {
  return startJob(await prepareJob(adapter, options, taps, false));
}

export async function prepareJob(
  chosen: Runnable,
  options: TurnOptions,
  taps: TurnTaps,
  staysOpen: boolean,
): Promise<Job> {
  const prepared = await prepareTurn(chosen, options, taps.enclosure?.root);
  const { request, env } = prepared;
  const adapter = options.binary ? { ...chosen, binary: options.binary, release: undefined } : chosen;
  const binary = await locateBinary(adapter, env);
  const place = { cwd: request.cwd, env, enclosure: taps.enclosure };
  const connection = binary ? createConnection(binary, place, staysOpen) : undefined;
  const notices = (taps.notices ?? []).map((notice) => ({ type: 'notice' as const, ...notice }));
  return { ...prepared, remarks: [...prepared.remarks, ...notices], adapter, connection, options, taps };
}

export function startJob(job: Job): Turn {
  const { adapter, options } = job;
  const queue = createEventQueue();
  const publish = (event: TurnEvent, bytes = 0): void => {
    if (!job.taps.keepsNoEvents) queue.push(event, bytes);
    try {
      options.onEvent?.(event);
    } catch (error) {
      // As with any event listener, its fault is the process's and not the turn's.
      queueMicrotask(() => {
        throw error;
      });
    }
  };
  const supervision = supervise(job, { ...queue, publish });

  const result = supervision.result.then(async (ended) => {
    // Output that is not understood usually means a new vendor release, so say which.
    const probed =
      ended.error?.code === 'protocol' && (await probeBinary(adapter, job.env, { signal: options.signal }));
    if (ended.error && probed && probed.state === 'found') {
      ended.error.message += ` This is version ${probed.version}; check it with: harn adapter rehearse ${adapter.profile.id}`;
    }
    publish({ type: 'result', ...ended });
    return ended;
  });
  const control = (feature: Feature, message: Control): void => {
    requireFeature(adapter, feature);
    if (!supervision.control(message)) {
      throw new HarnError('turn_ended', 'The turn is already over.', {
        hint: 'Resume its session in a new turn.',
      });
    }
  };
  return {
    events: queue.events,
    result,
    steer(text) {
      checkText(text, 'steering message');
      control('steer', { type: 'steer', text });
    },
    compact: () => control('compact', { type: 'compact' }),
    interrupt: () => supervision.stop(INTERRUPTED),
  };
}
