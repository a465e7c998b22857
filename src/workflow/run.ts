import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { findRoot } from '../config/paths.js';
import { withTag } from '../process/tree.js';
import { ensureKey } from '../store/key.js';
import { keepKeysSecret } from '../turn/billing.js';
import { INTERRUPTED } from './engine.js';
import { parseInput } from './input.js';
import { openJournal } from './journal/journal.js';
import { createState, type RunState } from './journal/state.js';
import { createLeg } from './leg.js';
import { type Defaults, settle, type WorkflowOptions, workflowOptionsSchema } from './options.js';
import { createCallMatcher } from './resume/match-earlier-call.js';
import { ownRun, takeOver } from './resume/takeover.js';
import { createRunFolder, findRunFolder } from './run-folder.js';
import { runLeg } from './run-leg.js';
import type { WorkflowReport } from './schemas.js';
import { loadScript } from './script/load.js';

/** What the command line adds to a run. */
export interface WorkflowHost extends Defaults {
  /** Aborting it fails the run with its reason: the script went wrong where no promise of the engine's sees it. */
  crash?: AbortSignal;
  /** Sees the state, which then changes in place. */
  onState?(state: RunState): void;
}

/**
 * Runs a workflow, or resumes one, to its end. A failed or interrupted run is a report. It rejects with a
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
  let release = resumed && (await ownRun(resumed));
  try {
    const key = await ensureKey(env);
    const earlier = resumed && (await takeOver(resumed, key));
    const state = earlier?.state ?? createState();
    const settings = settle({ ...options, cwd }, root, host, state.legs.at(-1)?.start.settings);
    const script = await unlessStopped(loadScript(options.script, cwd), options.signal, host.crash);
    const folder = resumed ?? (await createRunFolder(root));
    release ??= await ownRun(folder);

    const tag = randomUUID();
    const edited = state.legs.some(({ start }) => start.script.digest !== script.digest);
    host.onState?.(state);
    const leg = createLeg({
      ...{
        root,
        folder,
        settings,
        state,
        env: withTag(env, tag),
        registry: options.registry,
        onEntry: options.onEntry,
      },
      prices: options.prices,
      matchEarlierCall: createCallMatcher(state.slots.values(), edited),
      journal: openJournal(folder, key, earlier?.end.head),
    });
    const interrupt = (): void => leg.halt(INTERRUPTED);
    options.signal?.addEventListener('abort', interrupt);
    host.crash?.addEventListener('abort', () => leg.halt(host.crash?.reason));
    if (options.signal?.aborted) interrupt();
    if (host.crash?.aborted) leg.halt(host.crash.reason);
    return await runLeg(leg, script, tag, key).finally(() =>
      options.signal?.removeEventListener('abort', interrupt),
    );
  } finally {
    release?.();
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
