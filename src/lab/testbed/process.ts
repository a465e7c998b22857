import { HarnError } from '../../base/errors/harn-error.js';
import type { Normalizer, Step } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { startTappedTurn, type Turn } from '../../turn/turn.js';
import { type Edits, trackEdits } from '../copy/edits.js';
import { openHome } from '../home.js';
import { createConversations, LAST_ANSWER } from './conversation.js';
import { relayServers } from './relay.js';
import { installStandIn } from './stand-in.js';
import { inSubagent } from './subagent.js';
import type { RunningCli, StandIn, Testbed } from './testbed.js';

const TIMEOUT_MS = 10 * 60_000;
const IDLE_TIMEOUT_MS = 3 * 60_000;
const MISSED = "The model was asked, but harn could not tell the turn's request from an aside.";

export interface ProcessPlan {
  withStandIn?: boolean;
  /** Changes the testbed before the CLI starts. All is taken back afterwards. */
  prepare?(edits: Edits, home: string): void;
  drive(cli: RunningCli): Promise<void>;
}

/** One production turn in a new home, with every approval granted. Resolves to why it failed, if it did. */
export async function runProcess(bed: Testbed, plan: ProcessPlan): Promise<string | undefined> {
  const failure = await runOnce(bed, plan, false);
  return failure === MISSED ? runOnce(bed, plan, true) : failure;
}

async function runOnce(bed: Testbed, plan: ProcessPlan, offersNoTools: boolean): Promise<string | undefined> {
  const { lab, redirect, cwd, user } = bed;
  const { signal } = lab;
  let turn: Turn | undefined;
  const conversations = createConversations(() => turn?.interrupt(), offersNoTools);
  const conversation = conversations.open();
  using edits = trackEdits(lab);
  const trusted = [...new Set([bed.parts[0], cwd])];
  await using place = await openHome(lab, {
    purpose: 'test',
    clis: [{ redirect, script: conversations.script }],
    trusted,
    user,
  });
  const { home, env } = place;
  bed.reset?.(edits, home);
  await using relays = await relayServers(bed, edits);
  try {
    plan.prepare?.(edits, home);
    const standIn = plan.withStandIn ? installStandIn(bed, env) : undefined;
    const options = {
      timeoutMs: TIMEOUT_MS,
      idleTimeoutMs: IDLE_TIMEOUT_MS,
      ...bed.options,
      mcpServers: relays.turnServers,
      prompt: conversation.prompt,
      cwd,
      env,
      signal,
      subscriptionOnly: false,
      onApproval: () => true,
      onEvent: conversations.onEvent,
    };
    turn = await startTappedTurn(arranged(bed, standIn), options, {
      asksWhenNoRuleApplies: true,
      enclosure: lab,
    });
    const ended = turn.result.finally(conversations.close);
    const opening = await conversation.opening;
    if (opening) {
      const cli: RunningCli = {
        bed,
        home,
        opening,
        call: conversation.call,
        relays,
        standIn,
        inSubagent: (name, work) => inSubagent(cli, conversations.open(), name, work),
      };
      await plan.drive(cli);
    }
    conversation.finish();
    const { error, notices, text } = await ended;
    signal?.throwIfAborted();
    for (const notice of notices) bed.onNotice?.(notice);
    if (error || opening) return error?.message;
    return text === LAST_ANSWER ? MISSED : 'The turn ended before the model was asked.';
  } catch (error) {
    if (error instanceof HarnError && error.code === 'unsupported')
      return [error.message, error.hint].join(' ').trim();
    throw error;
  } finally {
    turn?.interrupt();
    await turn?.result;
  }
}

/** The production adapter, with the stand-in shell in its plan and the hooks' trust in its messages. */
function arranged({ adapter, trustsHooks }: Testbed, standIn: StandIn | undefined): Runnable {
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
