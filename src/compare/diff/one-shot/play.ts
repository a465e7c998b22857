import { appendFileSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { HarnError } from '../../../base/errors/harn-error.js';
import { isWithin } from '../../../base/paths.js';
import { makeRepository } from '../../../lab/copy/repository.js';
import { openHome } from '../../../lab/home.js';
import type { Lab } from '../../../lab/lab.js';
import type { ModelRequest, ModelScript } from '../../../lab/model/script.js';
import { writeMcpServer } from '../../../rehearse/scenario/mcp-server.js';
import type {
  HostFacts,
  OneShot,
  OneShotRun,
  OneShotStage,
  OneShotUse,
  Redirect,
} from '../../../sdk/index.js';
import { startHttpMcpServer } from './http-mcp-server.js';
import { sessionIdIn } from './json-output.js';
import { modelFor } from './model.js';
import { type Ending, startLikeScript } from './start.js';

/** One build, ready to be played. */
export interface Player {
  binary: string;
  mode: OneShot;
  redirect: Redirect;
  lab: Lab;
  /** What this machine lacks, by the dimension that needs it. */
  missing?: HostFacts['missing'];
  timeoutMs: number;
}

/** What the last run of a use did. */
export interface Play extends Ending {
  run: OneShotRun;
  stage: OneShotStage;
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

/** Plays a use in a new home and repository. A CLI has `patienceMs` to reach the model while stdin gives it nothing. */
export async function playUse(player: Player, use: OneShotUse, patienceMs = player.timeoutMs): Promise<Play> {
  const { binary, mode, redirect, lab } = player;
  const { signal } = lab;
  signal?.throwIfAborted();
  const folder = lab.folder();
  const [workspace, outside] = [makeRepository(join(folder, 'work')), join(folder, 'outside')];
  mkdirSync(outside);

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
  const trusted = use.trusted ? [workspace] : undefined;
  await using place = await openHome(lab, {
    purpose: 'rehearsal',
    folder,
    clis: [{ redirect, script }],
    trusted,
  });

  const play = async (run: OneShotRun, stage: OneShotStage): Promise<Play> => {
    writeFiles(run, stage);
    requests = [];
    model = modelFor(run, stage, mode);
    const started = performance.now();
    const deadline = new AbortController();
    const stop = (): void => deadline.abort();
    const late = new Promise<void>((resolve) => {
      writeLate = resolve;
    });
    const timers = [
      setTimeout(writeLate, patienceMs),
      setTimeout(stop, player.timeoutMs),
      setTimeout(() => run.keepStdinOpen && requests.length === 0 && stop(), patienceMs),
    ];
    signal?.addEventListener('abort', stop);
    const ending = await startLikeScript(binary, run, {
      lab,
      cwd: run.cwd ?? workspace,
      env: { ...place.env, ...run.env },
      deadline: deadline.signal,
      late,
    });
    timers.forEach(clearTimeout);
    signal?.removeEventListener('abort', stop);
    signal?.throwIfAborted();
    if (run.next && ending.exitCode === 0)
      return play(run.next(sessionIdIn(ending.stdout) ?? 'no-session-id'), stage);

    const request = requests.find(({ holds, tools }) => holds(PROMPT) && tools.length > 0) ?? requests.at(-1);
    const checks = run.checks?.({
      stdout: ending.stdout,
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
    return { ...ending, run, stage, requests, request, checks: checks ?? {}, ...times };
  };
  const { close, ...httpMcpServer } = await startHttpMcpServer();
  try {
    const servers = { mcpServer: writeMcpServer(folder), httpMcpServer };
    const stage = { home: place.home, workspace, outside, prompt: PROMPT, answer: ANSWER, ...servers };
    return await play(use.run(stage), stage);
  } finally {
    await close();
  }
}

function writeFiles({ files = {}, links = {} }: OneShotRun, { home, workspace }: OneShotStage): void {
  const placeOf = (name: string): string => {
    const path = name.startsWith('~/') ? join(home, name.slice(2)) : resolve(workspace, name);
    if (!isWithin(path, [dirname(workspace)]))
      throw new HarnError(
        'config',
        `A one-shot use of the adapter names ${name}, which is outside its folders.`,
      );
    mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  for (const [name, content] of Object.entries(files)) appendFileSync(placeOf(name), content);
  for (const [name, target] of Object.entries(links)) {
    const path = placeOf(name);
    symlinkSync(relative(dirname(path), placeOf(target)), path);
  }
}

function contentOf(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}
