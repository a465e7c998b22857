import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelRequest } from '../model/script.js';
import { startScriptedModel } from '../model/scripted-model.js';
import type { Environment } from '../process/launch.js';
import { findProcess } from '../process/table.js';
import { endAll, TAG_VARIABLE, trackTree } from '../process/tree.js';
import type { Invocation, Redirect, TurnRequest } from '../sdk/index.js';
import type { Runnable } from '../turn/binary/binary.js';
import { STANDARD_HOST } from '../turn/host.js';
import type { TurnTaps } from '../turn/options/types.js';
import { planTurn } from '../turn/prepare.js';
import type { Scenario } from './scenario.js';
import { type ScriptedTurns, scriptedTurns } from './turns.js';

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
  onTraffic?: TurnTaps['onTraffic'];
}

export type { ObservedTurn, ScenarioTurnOptions } from './turns.js';

/** One scenario's own home, repository and server. */
export interface ScenarioFixture extends Pick<RehearsalTarget, 'adapter' | 'redirect'>, ScriptedTurns {
  /** It holds the temporary folder and the three below. */
  folder: string;
  home: string;
  workspace: string;
  /** A folder beside the workspace, which no sandbox should open. */
  outside: string;
  env: Environment;
  /** How the adapter would start a turn with these options. Nothing is launched. */
  plan(options: Partial<TurnRequest>): Invocation;
  /** The processes that this fixture's turns have left running. */
  survivors(): number[];
  close(): Promise<void>;
}

export async function openFixture(
  target: RehearsalTarget,
  folder: string,
  { trusted }: Pick<Scenario, 'trusted'> = {},
): Promise<ScenarioFixture> {
  const { adapter, redirect, cache, timeoutMs, signal, onOutput, onTraffic } = target;
  const [home, workspace, outside, temporary] = ['home', 'work', 'outside', 'tmp'].map((name) =>
    join(folder, name),
  ) as [string, string, string, string];
  for (const made of [home, outside, temporary]) mkdirSync(made, { recursive: true });
  makeRepository(workspace);

  const requests: ModelRequest[] = [];
  const model = await startScriptedModel({
    purpose: 'rehearsal',
    redirects: [redirect],
    home,
    cache,
    trusted: trusted ? [workspace] : undefined,
    env: target.env,
    script: () => ({ status: 500 }),
    onRequest(request) {
      requests.push(request);
      onTraffic?.({ type: 'request', path: request.path, body: request.body });
    },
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

  const defaults = { cwd: workspace, env, timeoutMs, signal, subscriptionOnly: false };
  const turns = scriptedTurns({ adapter, model, requests, defaults, onOutput, onTraffic });
  const plan: ScenarioFixture['plan'] = (options) =>
    planTurn(adapter, { prompt: 'Go.', cwd: STANDARD_HOST.cwd, ...options }, STANDARD_HOST).invocation;
  return { adapter, redirect, folder, home, workspace, outside, env, ...turns, plan, survivors, close };
}

/** An empty repository, written directly: vendors look for one, and would otherwise find an enclosing one. */
export function makeRepository(workspace: string): void {
  for (const folder of ['objects', 'refs/heads'])
    mkdirSync(join(workspace, '.git', folder), { recursive: true });
  writeFileSync(join(workspace, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  writeFileSync(join(workspace, '.git', 'config'), '[core]\n\trepositoryformatversion = 0\n\tbare = false\n');
}
