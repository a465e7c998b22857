import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nonce } from '../model/nonce.js';
import type { ModelRequest, ModelScript } from '../model/script.js';
import { startScriptedModel } from '../model/scripted-model.js';
import type { Environment } from '../process/launch.js';
import { findProcess } from '../process/table.js';
import { endAll, TAG_VARIABLE, trackTree } from '../process/tree.js';
import type { Invocation, Redirect, TurnEvent, TurnRequest, TurnResult } from '../sdk/index.js';
import type { Runnable } from '../turn/binary/binary.js';
import { STANDARD_HOST } from '../turn/host.js';
import type { TurnOptions, TurnTaps } from '../turn/options/types.js';
import { planTurn } from '../turn/prepare.js';
import { startTappedTurn, type Turn } from '../turn/turn.js';
import { inconclusive } from './evidence.js';

/** What all scenarios of one rehearsal have in common. */
export interface RehearsalTarget {
  adapter: Runnable;
  redirect: Redirect;
  /** The operator's environment, of which little is passed on. */
  env: Environment;
  cache: string;
  timeoutMs: number;
  signal?: AbortSignal;
  onOutput?: TurnTaps['onOutput'];
}

/** One turn, as the server and the caller saw it. */
export interface ObservedTurn {
  result: TurnResult;
  requests: ModelRequest[];
  events: TurnEvent[];
}

export interface ScenarioTurnOptions extends Partial<TurnOptions> {
  /** Gets the handle as soon as the turn has started. */
  onStart?(turn: Turn): void;
}

/** One scenario's own home, repository and server. */
export interface ScenarioFixture extends Pick<RehearsalTarget, 'adapter' | 'redirect'> {
  workspace: string;
  /** A folder beside the workspace, which no sandbox should open. */
  outside: string;
  env: Environment;
  /** Runs the real CLI through the production turn. Throws `inconclusive` if it times out. */
  runTurn(script: ModelScript, options?: ScenarioTurnOptions): Promise<ObservedTurn>;
  /** How the adapter would start a turn with these options. Nothing is launched. */
  plan(options: Partial<TurnRequest>): Invocation;
  /** The processes that this fixture's turns have left running. */
  survivors(): number[];
  close(): Promise<void>;
}

export async function openFixture(target: RehearsalTarget, folder: string): Promise<ScenarioFixture> {
  const { adapter, redirect, cache, timeoutMs, signal, onOutput } = target;
  const [home, workspace, outside, temporary] = ['home', 'work', 'outside', 'tmp'].map((name) =>
    join(folder, name),
  ) as [string, string, string, string];
  for (const made of [home, outside, temporary]) mkdirSync(made, { recursive: true });
  makeRepository(workspace);

  let requests: ModelRequest[] = [];
  const model = await startScriptedModel({
    redirects: [redirect],
    home,
    cache,
    env: target.env,
    script: () => ({ status: 500 }),
    onRequest: (request) => requests.push(request),
  });
  const tag = randomUUID();
  const survivors = trackTree({ pid: 0, startTime: findProcess(process.pid)?.startTime, tag });
  const close = async (): Promise<void> => {
    await Promise.all([endAll(survivors), model.close()]);
  };
  const env = {
    TMPDIR: temporary,
    ...model.env,
    [TAG_VARIABLE]: [target.env[TAG_VARIABLE], tag].filter(Boolean).join(','),
  };

  const runTurn: ScenarioFixture['runTurn'] = async (script, { onStart, ...options } = {}) => {
    requests = [];
    const events: TurnEvent[] = [];
    model.script = script;
    const onEvent = (event: TurnEvent): void => {
      events.push(event);
      options.onEvent?.(event);
    };
    const defaults = {
      prompt: `Reply to ${nonce()}.`,
      cwd: workspace,
      env,
      timeoutMs,
      signal,
      subscriptionOnly: false,
    };
    const turn = await startTappedTurn(adapter, { ...defaults, ...options, onEvent }, { onOutput });
    onStart?.(turn);
    const result = await turn.result;
    signal?.throwIfAborted();
    if (result.error?.code === 'timeout') throw inconclusive(result.error.message);
    return { result, events, requests: [...requests] };
  };
  const plan: ScenarioFixture['plan'] = (options) =>
    planTurn(adapter, { prompt: 'Go.', cwd: STANDARD_HOST.cwd, ...options }, STANDARD_HOST).invocation;
  return { adapter, redirect, workspace, outside, env, runTurn, plan, survivors, close };
}

/** An empty repository, written directly: vendors look for one, and would otherwise find an enclosing one. */
function makeRepository(workspace: string): void {
  for (const folder of ['objects', 'refs/heads'])
    mkdirSync(join(workspace, '.git', folder), { recursive: true });
  writeFileSync(join(workspace, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(join(workspace, '.git', 'config'), '[core]\n\trepositoryformatversion = 0\n\tbare = false\n');
}
