import type { Lab } from '../../lab/lab.js';
import type { ModelRequest, ModelScript } from '../../lab/model/script.js';
import type { Invocation, Redirect, TurnRequest } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { STANDARD_HOST } from '../../turn/host.js';
import type { TurnTaps } from '../../turn/options/types.js';
import { planTurn } from '../../turn/prepare.js';
import { openPlace, type Place } from './place.js';
import { type ScriptedTurns, scriptedTurns } from './turns.js';

/** What all scenarios of one rehearsal have in common. */
export interface RehearsalTarget {
  adapter: Runnable;
  redirect: Redirect;
  lab: Lab;
  timeoutMs: number;
  onOutput?: TurnTaps['onOutput'];
  onTraffic?: TurnTaps['onTraffic'];
}

export type { ObservedTurn, ScenarioTurnOptions } from './turns.js';

/** One scenario's own home, repository and server. */
export interface ScenarioFixture extends Pick<RehearsalTarget, 'adapter' | 'redirect'>, ScriptedTurns, Place {
  /** How the adapter would start a turn with these options. Nothing is launched. */
  plan(options: Partial<TurnRequest>): Invocation;
}

export async function openFixture(
  { adapter, redirect, lab, timeoutMs, onOutput, onTraffic }: RehearsalTarget,
  { trusted }: { trusted?: boolean } = {},
): Promise<ScenarioFixture> {
  const model: { script: ModelScript; requests: ModelRequest[] } = {
    script: () => ({ status: 500 }),
    requests: [],
  };
  const script: ModelScript = (request) => {
    model.requests.push(request);
    onTraffic?.({ type: 'request', path: request.path, body: request.body });
    return model.script(request);
  };
  const place = await openPlace({ lab, redirect }, script, trusted);
  const defaults = {
    cwd: place.workspace,
    env: place.env,
    timeoutMs,
    signal: lab.signal,
    subscriptionOnly: false,
  };
  const turns = scriptedTurns({ adapter, model, defaults, enclosure: lab, onOutput, onTraffic });
  const plan: ScenarioFixture['plan'] = (options) =>
    planTurn(adapter, { prompt: 'Go.', cwd: STANDARD_HOST.cwd, ...options }, STANDARD_HOST).invocation;
  return { ...place, adapter, redirect, ...turns, plan };
}
