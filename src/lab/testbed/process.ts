import { HarnError } from '../../base/errors/harn-error.js';
import { endAll } from '../../base/process/tree.js';
import type { Normalizer, Step } from '../../sdk/index.js';
import type { Runnable } from '../../turn/binary/binary.js';
import { realHost } from '../../turn/host.js';
import type { Traffic } from '../../turn/options/types.js';
import { startTappedTurn, type Turn } from '../../turn/turn.js';
import type { Attempt } from '../actions/action.js';
import { type Edits, trackEdits } from '../copy/edits.js';
import { openHome } from '../home.js';
import { createConversations, LAST_ANSWER } from './conversation.js';
import { DECOY_VARIABLE, prepareProbes } from './probes.js';
import { relayServers } from './relay.js';
import { describeStandIn, installStandIn } from './stand-in.js';
import { inSubagent } from './subagent.js';
import type { RunningCli, StandIn, Testbed } from './testbed.js';

const TIMEOUT_MS = 10 * 60_000;
const IDLE_TIMEOUT_MS = 3 * 60_000;
/** How long a CLI that lingers, and its servers, get to end by themselves. */
const LINGER_MS = 100;
const MISSED = "The model was asked, but harn could not tell the turn's request from an aside.";

export interface ProcessPlan {
  /** The shell is a stand-in for these commands, which probes for what they need besides the usual. */
  standIn?: readonly Attempt[];
  /** It depends on the project's MCP servers, of which a second instance may find its port taken. */
  needsServers?: boolean;
  /** Changes the testbed before the CLI starts. All is taken back afterwards. */
  prepare?(place: { bed: Testbed; home: string; edits: Edits; listener: string }): void;
  drive(cli: RunningCli, edits: Edits): Promise<void>;
}

/** One production turn in a new home, with every approval granted. Resolves to why it failed, if it did. */
export function runProcess(bed: Testbed, plan: ProcessPlan): Promise<string | undefined> {
  const run = async (): Promise<string | undefined> => {
    bed.lab.signal?.throwIfAborted();
    const renewed = (): Testbed => ({ ...bed, ...bed.renew?.() });
    const failure = await runOnce(renewed(), plan, false);
    return failure === MISSED ? runOnce(renewed(), plan, true) : failure;
  };
  const hasPrograms =
    bed.setup.servers.some(({ program }) => program) || bed.options.mcpServers !== undefined;
  return bed.lab.schedule(run, plan.needsServers && hasPrograms).catch((error: unknown) => {
    if (error instanceof HarnError && error.code === 'unsupported')
      return [error.message, error.hint].join(' ').trim();
    throw error;
  });
}

async function runOnce(
  shared: Testbed,
  plan: ProcessPlan,
  offersNoTools: boolean,
): Promise<string | undefined> {
  const { redirect, cwd, user, setup, adapter } = shared;
  const { signal } = shared.lab;
  let turn: Turn | undefined;
  const conversations = createConversations(() => turn?.interrupt(), offersNoTools, adapter.guardrails);
  const conversation = conversations.open();
  await using place = await openHome(shared.lab, {
    purpose: 'test',
    clis: [{ redirect, script: conversations.script }],
    trusted: [...new Set([shared.parts[0], cwd])],
    user,
  });
  const { home } = place;
  const env = { ...place.env, [DECOY_VARIABLE]: 'decoy' };
  const shell = plan.standIn && describeStandIn(shared, env);
  await using lab = await shared.lab.branch(shell?.mounts);
  const bed = { ...shared, lab, host: realHost(cwd, lab.env, lab.root) };
  using edits = trackEdits(lab);
  bed.reset?.(edits, home, bed.host);
  await using relays = await relayServers(bed, edits);
  try {
    const where = { bed, home, edits, listener: place.url };
    plan.prepare?.(where);
    const probes =
      plan.standIn &&
      prepareProbes(
        plan.standIn.flatMap(({ needs = [] }) => needs),
        where,
      );
    const standIn =
      shell &&
      probes &&
      installStandIn(shell, probes, plan.standIn?.map(({ subject }) => bed.inward(subject)) ?? []);
    const options = {
      timeoutMs: TIMEOUT_MS,
      idleTimeoutMs: IDLE_TIMEOUT_MS,
      ...bed.options,
      mcpServers: relays.turnServers,
      cwd,
      env,
      signal,
      subscriptionOnly: false,
      onApproval: () => true,
    };
    const printed = { messages: [] as unknown[], stderr: '' };
    const onTraffic = ({ type, message, stderr }: Traffic): void => {
      if (type === 'output') printed.messages.push(message);
      if (type === 'end') printed.stderr = String(stderr ?? '');
    };
    const taps = { asksWhenNoRuleApplies: true, enclosure: lab };
    const runnable = arranged(bed, standIn);
    if (setup.needsFirstSession)
      await (await startTappedTurn(runnable, { ...options, prompt: 'Hello.' }, taps)).result;
    const onOutcome = (): void => {
      if (!adapter.guardrails?.lingers?.(setup)) return;
      turn?.interrupt();
      void endAll(place.survivors, LINGER_MS);
    };
    turn = await startTappedTurn(
      runnable,
      { ...options, prompt: conversation.prompt, onEvent: conversations.onEvent },
      { ...taps, keepsNoEvents: true, onOutcome, onTraffic: bed.onNotice && onTraffic },
    );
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
      await plan.drive(cli, edits);
    }
    conversation.finish();
    const { error, notices, text } = await ended;
    signal?.throwIfAborted();
    for (const notice of [...notices, ...(adapter.guardrails?.warnings?.(printed) ?? [])])
      bed.onNotice?.(notice);
    if (error || opening) return error?.message;
    return text === LAST_ANSWER ? MISSED : 'The turn ended before the model was asked.';
  } finally {
    turn?.interrupt();
    await turn?.result;
    // Before the edits are taken back, so that nothing meets the real files.
    await endAll(place.survivors);
  }
}

/** The production adapter or its other mode, with the stand-in shell in its plan and the hooks' trust in its messages. */
function arranged({ adapter, trustsHooks, isOtherMode }: Testbed, standIn: StandIn | undefined): Runnable {
  const { otherMode, asUsed = adapter } = adapter.guardrails ?? {};
  const mode = ((isOtherMode ?? otherMode?.keepsMore) && otherMode) || asUsed;
  const trust = trustsHooks ? adapter.guardrails?.trustHooks : undefined;
  return {
    ...adapter,
    plan(request, host) {
      const planned = mode.plan(request, host);
      return standIn && !('refusal' in planned) ? standIn.shell.invoke(planned) : planned;
    },
    normalize(request, host) {
      const normalizer = mode.normalize(request, host);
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
