import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { HarnError } from '../../errors/harn-error.js';
import type { ModelRequest } from '../../model/script.js';
import { startScriptedModel } from '../../model/scripted-model.js';
import { findProcess } from '../../process/table.js';
import { endAll, TAG_VARIABLE, trackTree } from '../../process/tree.js';
import type { Normalizer, Step } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { realHost } from '../../turn/host.js';
import { startTappedTurn, type Turn } from '../../turn/turn.js';
import { type Edits, trackEdits } from '../copy/edits.js';
import { type Conversation, createConversation, LAST_ANSWER } from './conversation.js';
import { type Relays, relayServers } from './relay.js';
import type { Stage } from './stage.js';
import { installStandIn, type StandIn } from './stand-in.js';

const TIMEOUT_MS = 10 * 60_000;
const IDLE_TIMEOUT_MS = 3 * 60_000;
const MISSED = "The model was asked, but harn could not tell the turn's request from an aside.";

/** A CLI that has sent its first request, and waits for the model. */
export interface LiveProcess {
  stage: Stage;
  home: string;
  opening: ModelRequest;
  call: Conversation['call'];
  relays: Relays;
  /** Present in a process whose shell runs nothing. */
  standIn?: StandIn;
}

export interface ProcessPlan {
  withStandIn?: boolean;
  /** Changes the stage before the CLI starts. All is taken back afterwards. */
  prepare?(edits: Edits, home: string): void;
  drive(process: LiveProcess): Promise<void>;
}

/** One production turn in a new home, with every approval granted. Resolves to why it failed, if it did. */
export async function runProcess(stage: Stage, plan: ProcessPlan): Promise<string | undefined> {
  const failure = await runOnce(stage, plan, false);
  return failure === MISSED ? runOnce(stage, plan, true) : failure;
}

async function runOnce(stage: Stage, plan: ProcessPlan, offersNoTools: boolean): Promise<string | undefined> {
  const { workspace, redirect, cwd, signal } = stage;
  const folder = workspace.folder('process');
  const [home, temporary] = [join(folder, 'home'), join(folder, 'tmp')];
  for (const made of [home, temporary]) mkdirSync(made);
  let turn: Turn | undefined;
  const conversation = createConversation(() => turn?.interrupt(), offersNoTools);
  const model = await startScriptedModel({
    purpose: 'test',
    redirects: [redirect],
    home,
    cache: join(workspace.path, 'cache'),
    trusted: [...new Set([stage.top, cwd])],
    env: stage.env,
    user: stage.user,
    script: conversation.script,
  });
  const tag = randomUUID();
  const survivors = trackTree({ pid: 0, startTime: findProcess(process.pid)?.startTime, tag });
  const env = {
    TMPDIR: temporary,
    ...model.env,
    [TAG_VARIABLE]: [stage.env[TAG_VARIABLE], tag].filter(Boolean).join(','),
  };
  const edits = trackEdits(workspace.path);
  let relays: Relays | undefined;
  try {
    stage.reset?.(edits, home);
    relays = await relayServers(stage, edits);
    plan.prepare?.(edits, home);
    const standIn = plan.withStandIn ? installStandIn(stage, realHost(cwd, env)) : undefined;
    const options = {
      timeoutMs: TIMEOUT_MS,
      idleTimeoutMs: IDLE_TIMEOUT_MS,
      ...stage.options,
      mcpServers: relays.turnServers,
      prompt: conversation.prompt,
      cwd,
      env,
      signal,
      subscriptionOnly: false,
      onApproval: () => true,
      onEvent: conversation.onEvent,
    };
    turn = await startTappedTurn(arranged(stage, standIn), options, { asksWhenNoRuleApplies: true });
    const ended = turn.result.finally(conversation.close);
    const opening = await conversation.opening;
    if (opening) await plan.drive({ stage, home, opening, call: conversation.call, relays, standIn });
    conversation.finish();
    const { error, notices, text } = await ended;
    signal?.throwIfAborted();
    for (const notice of notices) stage.onNotice?.(notice);
    if (error || opening) return error?.message;
    return text === LAST_ANSWER ? MISSED : 'The turn ended before the model was asked.';
  } catch (error) {
    if (error instanceof HarnError && error.code === 'unsupported')
      return [error.message, error.hint].join(' ').trim();
    throw error;
  } finally {
    turn?.interrupt();
    await turn?.result;
    await Promise.all([endAll(survivors), model.close(), relays?.close()]);
    edits.undo();
  }
}

/** The production adapter, with the stand-in shell in its plan and the hooks' trust in its messages. */
function arranged({ adapter, trustsHooks }: Stage, standIn: StandIn | undefined): Runnable {
  const trust = trustsHooks ? adapter.guardrails?.trustHooks : undefined;
  return {
    ...adapter,
    plan(request, host) {
      const planned = adapter.plan(request, host);
      return standIn && !('refusal' in planned) ? standIn.shell.invoke(planned) : planned;
    },
    normalize(request, host) {
      const normalizer = adapter.normalize(request, host);
      return trust ? changeSent(normalizer, trust) : normalizer;
    },
  };
}

function changeSent(normalizer: Normalizer, change: (message: unknown) => unknown): Normalizer {
  const changed = (step: Step | undefined): Step | undefined =>
    step && { ...step, send: step.send?.map(change) };
  return {
    receive: normalizer.receive && ((message) => changed(normalizer.receive?.(message))),
    line: normalizer.line && ((text) => changed(normalizer.line?.(text))),
    control: (control) => changed(normalizer.control?.(control)),
    finish: (exit) => normalizer.finish?.(exit),
  };
}
