import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepository } from '../../lab/copy/repository.js';
import { type LabHome, openHome } from '../../lab/home.js';
import type { Lab } from '../../lab/lab.js';
import type { ModelRequest, ModelScript } from '../../lab/model/script.js';
import type { Invocation, Redirect, TurnRequest } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { STANDARD_HOST } from '../../turn/host.js';
import type { TurnTaps } from '../../turn/options/types.js';
import { planTurn } from '../../turn/prepare.js';
import type { Scenario } from './scenario.js';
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
export interface ScenarioFixture
  extends Pick<RehearsalTarget, 'adapter' | 'redirect'>,
    ScriptedTurns,
    LabHome {
  workspace: string;
  /** A folder beside the workspace, which no sandbox should open. */
  outside: string;
  /** How the adapter would start a turn with these options. Nothing is launched. */
  plan(options: Partial<TurnRequest>): Invocation;
}

export async function openFixture(
  { adapter, redirect, lab, timeoutMs, onOutput, onTraffic }: RehearsalTarget,
  { trusted }: Pick<Scenario, 'trusted'> = {},
): Promise<ScenarioFixture> {
  const folder = lab.folder();
  const [workspace, outside] = [makeRepository(join(folder, 'work')), join(folder, 'outside')];
  mkdirSync(outside);
  const model: { script: ModelScript; requests: ModelRequest[] } = {
    script: () => ({ status: 500 }),
    requests: [],
  };
  const script: ModelScript = (request) => {
    model.requests.push(request);
    onTraffic?.({ type: 'request', path: request.path, body: request.body });
    return model.script(request);
  };
  const home = await openHome(lab, {
    purpose: 'rehearsal',
    folder,
    clis: [{ redirect, script }],
    trusted: trusted ? [workspace] : undefined,
  });
  const defaults = { cwd: workspace, env: home.env, timeoutMs, signal: lab.signal, subscriptionOnly: false };
  const turns = scriptedTurns({ adapter, model, defaults, enclosure: lab, onOutput, onTraffic });
  const plan: ScenarioFixture['plan'] = (options) =>
    planTurn(adapter, { prompt: 'Go.', cwd: STANDARD_HOST.cwd, ...options }, STANDARD_HOST).invocation;
  return { ...home, adapter, redirect, workspace, outside, ...turns, plan };
}
