import { once } from 'node:events';
import { HarnError, messageOf } from '../base/errors/harn-error.js';
import { closeWorktree } from './agent/isolation.js';
import { recheckReplayed } from './check/check.js';
import { findFailure, passedLimit } from './check/verdict.js';
import { faultOf } from './input.js';
import type { EntryOf } from './journal/entries.js';
import type { Leg } from './leg.js';
import type { Drain } from './options.js';
import { createContext } from './script/context.js';
import { placeOf, type Script } from './script/load.js';

export type LegEnd = Pick<EntryOf<'run_ended'>, 'status' | 'result' | 'error'>;

/** The reason of a halt that the operator asked for. */
export const INTERRUPTED = new HarnError('interrupted', 'The run was interrupted.');

/** Runs the script until it has returned, thrown, come to wait or been halted, and until all that it began has ended. */
export async function playScript(leg: Leg, script: Script, drain?: Drain): Promise<LegEnd> {
  const halted = leg.signal.aborted ? undefined : once(leg.signal, 'abort');
  let ending: LegEnd | undefined;
  const playing = play(leg, script, drain).then(
    (played) => {
      if (!leg.signal.aborted) ending = played;
    },
    (thrown: unknown) => leg.halt(thrown ?? new Error(`The script threw ${thrown}.`)),
  );
  // A halted script is not waited for: it may be waiting for something of its own.
  await Promise.race([playing, halted]);
  leg.halt(new HarnError('run_ended', 'The run is over.'));
  await leg.work.idle();
  leg.calls.lanes.disable();
  if (ending) return ending;

  const cause: unknown = leg.signal.reason;
  const error = faultOf(cause);
  if (cause === INTERRUPTED) return { status: 'interrupted', error };
  const place = error.code === 'script' || error.code === 'usage' ? placeOf(cause, script.path) : undefined;
  return { status: 'failed', error: place ? { ...error, message: `${place}: ${error.message}` } : error };
}

async function play(leg: Leg, { main }: Script, drain?: Drain): Promise<LegEnd> {
  await tracked(leg, async () => {
    for (const call of leg.state.agents.keys()) await closeWorktree(leg, call);
  });
  const value = await Promise.race([main(createContext(leg)), untilStuck(leg, drain)]);
  leg.signal.throwIfAborted();
  if (leg.work.isBusy()) {
    leg.journal.warn(
      'The script returned before all of its agents and checks had ended. Is an await missing?',
    );
  }
  await leg.work.idle();
  // Also for a script that has returned: one that did not await its approval has not succeeded.
  if (leg.approvals.isParked()) {
    const limit = passedLimit(leg);
    return limit ? { status: 'failed', error: faultOf(limit) } : { status: 'waiting' };
  }
  const json = toJsonText(value);
  return tracked(leg, async () => {
    const result = json === undefined ? undefined : await leg.journal.store(json);
    await recheckReplayed(leg);
    const error = findFailure(leg);
    return { status: error ? 'failed' : 'succeeded', result, error };
  });
}

/** Resolves when an approval waits, and all that does not depend on it has gone as far as it can. */
async function untilStuck({ approvals, work, signal }: Leg, drain?: Drain): Promise<void> {
  await approvals.parked;
  do {
    await work.idle();
    if (!signal.aborted) await drain?.();
  } while (work.isBusy());
}

/** The engine's own work, which a halt must let finish before the journal is closed. */
async function tracked<Value>(leg: Leg, start: () => Promise<Value>): Promise<Value> {
  leg.signal.throwIfAborted();
  const work = start();
  leg.work.track(work);
  const value = await work;
  leg.signal.throwIfAborted();
  return value;
}

function toJsonText(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch (cause) {
    throw new HarnError('script', `What the script returned is not JSON: ${messageOf(cause)}`, {
      hint: 'Return plain data.',
    });
  }
}
