import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Lab } from '../../../lab/lab.js';
import type { ModelRequest, ModelScript } from '../../../lab/model/script.js';
import { startHttpMcpServer, writeMcpServer } from '../../../rehearse/scenario/mcp-server.js';
import { openPlace } from '../../../rehearse/scenario/place.js';
import type { OneShot, OneShotContext, OneShotRun, OneShotUse, Redirect } from '../../../sdk/index.js';
import { sessionIdIn } from './json-output.js';
import { modelFor } from './model.js';
import { type ScriptExit, startLikeScript } from './start.js';

/** One build, and where its uses run. */
export interface UseTarget {
  binary: string;
  mode: OneShot;
  redirect: Redirect;
  lab: Lab;
  timeoutMs: number;
}

/** What the last run of a use did. */
export interface UseRun extends ScriptExit {
  run: OneShotRun;
  context: OneShotContext;
  requests: ModelRequest[];
  /** The first that held the prompt. */
  request?: ModelRequest;
  checks: Record<string, boolean | undefined>;
  durationMs: number;
  /** From the last request to the exit. */
  lingeredMs: number;
}

const PROMPT = 'Please answer this scripted question.';
const ANSWER = 'This is the scripted answer.';

/** Runs a use in a new home and repository. A CLI has `patienceMs` to reach the model while stdin gives it nothing. */
export async function runUse(
  target: UseTarget,
  use: OneShotUse,
  patienceMs = target.timeoutMs,
): Promise<UseRun> {
  const { binary, mode, lab } = target;
  const { signal } = lab;
  signal?.throwIfAborted();
  let requests: ModelRequest[] = [];
  let askedAt = 0;
  let writeLate = (): void => {};
  let model: ModelScript;
  const script: ModelScript = (request) => {
    requests.push(request);
    askedAt = performance.now();
    // The CLI has gone on without its input, so there is nothing to wait for.
    writeLate();
    return model(request);
  };
  await using place = await openPlace(target, script, use.trusted);
  await using httpMcpServer = await startHttpMcpServer();
  const { home, workspace, outside } = place;
  const mcpServer = writeMcpServer(place.folder);
  const context = { home, workspace, outside, prompt: PROMPT, answer: ANSWER, mcpServer, httpMcpServer };

  const start = async (run: OneShotRun): Promise<UseRun> => {
    place.furnish(run);
    requests = [];
    model = modelFor(run, context, mode);
    const started = performance.now();
    const deadline = new AbortController();
    const stop = (): void => deadline.abort();
    const late = new Promise<void>((resolve) => {
      writeLate = resolve;
    });
    const timers = [
      setTimeout(writeLate, patienceMs),
      setTimeout(stop, target.timeoutMs),
      setTimeout(() => run.keepStdinOpen && requests.length === 0 && stop(), patienceMs),
    ];
    signal?.addEventListener('abort', stop);
    const exit = await startLikeScript(binary, run, {
      lab,
      cwd: run.cwd ?? workspace,
      env: { ...place.env, ...run.env },
      deadline: deadline.signal,
      late,
    });
    timers.forEach(clearTimeout);
    signal?.removeEventListener('abort', stop);
    signal?.throwIfAborted();
    if (run.next && exit.exitCode === 0) return start(run.next(sessionIdIn(exit.stdout) ?? 'no-session-id'));

    const request = requests.find(({ holds, tools }) => holds(PROMPT) && tools.length > 0) ?? requests.at(-1);
    const checks = run.checks?.({
      stdout: exit.stdout,
      model: request?.model,
      effort: request?.effort,
      tools: request?.tools.map(({ name }) => name) ?? [],
      headers: request?.headers ?? {},
      body: request?.body,
      sent: (text) => requests.some(({ holds }) => holds(text)),
      file: (path) => contentOf(resolve(workspace, path)),
    });
    const now = performance.now();
    const times = { durationMs: now - started, lingeredMs: request ? now - askedAt : 0 };
    return { ...exit, run, context, requests, request, checks: checks ?? {}, ...times };
  };
  return await start(use.run(context));
}

function contentOf(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
