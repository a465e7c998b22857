import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { findRoot } from '../base/config/paths.js';
import { withTag } from '../base/process/tree.js';
import { ensureKey } from '../base/store/key.js';
import { keepKeysSecret } from '../turn/billing.js';
import type { Ask } from './approval/question.js';
import { INTERRUPTED } from './engine.js';
import { parseInput } from './input.js';
import { openJournal } from './journal/journal.js';
import { createState, type RunState } from './journal/state.js';
import { createLeg } from './leg.js';
import { type Defaults, type Drain, settle, type WorkflowOptions, workflowOptionsSchema } from './options.js';
import { requireSameModel } from './resume/command.js';
import { createCallMatcher } from './resume/match-earlier-call.js';
import { ownRun, takeOver } from './resume/takeover.js';
import { createRunFolder, findRunFolder } from './run-folder.js';
import { runLeg } from './run-leg.js';
import type { WorkflowReport } from './schemas.js';
import { loadScript } from './script/load.js';

/** How often a run looks whether `harn workflow stop` has asked it to end. */
const STOP_POLL_MS = 200;

/** What the command line adds to a run. */
export interface WorkflowHost extends Defaults {
  /** Aborting it fails the run with its reason: the script went wrong where no promise of the engine's sees it. */
  crash?: AbortSignal;
  /** Without it, an approval that has no answer makes the run wait. */
  ask?: Ask;
  drain?: Drain;
  /** Sees the state, which then changes in place. */
  onState?(state: RunState): void;
}

/**
 * Runs a workflow, or resumes one, to its end. A failed, interrupted or waiting run is a report. It rejects with a
 * `HarnError` when the run cannot start, or its folder cannot be written.
 */
export function runWorkflow<Result = unknown>(
  options: WorkflowOptions<Result>,
): Promise<WorkflowReport<Result>> {
  return hostWorkflow(options, {}) as Promise<WorkflowReport<Result>>;
}

export async function hostWorkflow(options: WorkflowOptions, host: WorkflowHost): Promise<WorkflowReport> {
  parseInput(workflowOptionsSchema, options, 'Workflow options');
  const [cwd, env] = [resolve(options.cwd ?? '.'), options.env ?? process.env];
  keepKeysSecret(
    options.registry.list({ all: true }).map(({ profile }) => profile),
    env,
  );
  const root = realpathSync(findRoot(cwd, env));
  const resumed = options.resume === undefined ? undefined : findRunFolder(root, options.resume);
  let lock = resumed && (await ownRun(resumed));
  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  const stopWatch = setInterval(() => lock?.isAskedToLeave() && stop.abort(), STOP_POLL_MS).unref();
  try {
    const key = await ensureKey(env);
    const earlier =
      resumed &&
      (await takeOver(resumed, key, (state) =>
        requireSameModel(resumed.runId, state, env, `resume ${resumed.runId}`),
      ));
    const state = earlier?.state ?? createState();
    const settings = settle({ ...options, cwd }, root, host, state.legs.at(-1)?.start.settings);
    const script = await unlessStopped(loadScript(options.script, cwd), signal, host.crash);
    const folder = resumed ?? (await createRunFolder(root));
    lock ??= await ownRun(folder);

    const tag = randomUUID();
    const edited = state.legs.some(({ start }) => start.script.digest !== script.digest);
    host.onState?.(state);
    const leg = createLeg({
      root,
      folder,
      settings,
      state,
      env: withTag(env, tag),
      registry: options.registry,
      onEntry: options.onEntry,
      prices: options.prices,
      ask: host.ask,
      matchEarlierCall: createCallMatcher(state.slots.values(), edited),
      journal: openJournal(folder, key, earlier?.end.head),
    });
    const interrupt = (): void => leg.halt(INTERRUPTED);
    signal.addEventListener('abort', interrupt);
    host.crash?.addEventListener('abort', () => leg.halt(host.crash?.reason));
    if (signal.aborted) interrupt();
    if (host.crash?.aborted) leg.halt(host.crash.reason);
    return await runLeg(leg, script, tag, key, host.drain).finally(() =>
      signal.removeEventListener('abort', interrupt),
    );
  } finally {
    clearInterval(stopWatch);
    lock?.release();
  }
}

/** A script's top level can wait for ever. */
function unlessStopped<Value>(
  work: Promise<Value>,
  interrupt?: AbortSignal,
  crash?: AbortSignal,
): Promise<Value> {
  const signal = AbortSignal.any([interrupt, crash].filter((given) => given !== undefined));
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(interrupt?.aborted ? INTERRUPTED : signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
