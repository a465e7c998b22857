import { HarnError } from '../../base/errors/harn-error.js';
import { TAG_VARIABLE } from '../../base/process/tree.js';
import type { Tool } from '../../sdk/index.js';
import type { Prices } from '../../turn/options/types.js';
import type { AgentError, AgentResult } from '../api.js';
import { requireMeter } from '../budget.js';
import { faultOf } from '../input.js';
import type { AgentState } from '../journal/agent-state.js';
import { loadPayload } from '../journal/payload.js';
import { lastLeg } from '../journal/state.js';
import type { Leg } from '../leg.js';
import { attemptUntilAnswered, requireHeadroom } from './attempt.js';
import { type AgentCall, readAgentCall } from './call.js';
import { changedFiles, watchFiles } from './changed-files.js';
import { deliverFailure, failAgain } from './failure.js';
import { inWorktree } from './isolation.js';

/** One call of `agent()`: from the journal if it has finished before, and else from the vendor. */
export async function callAgent(
  leg: Leg,
  prompt: unknown,
  options: unknown,
  { detailed = false } = {},
): Promise<AgentResult<unknown>> {
  let call: number | undefined;
  try {
    requireRoom(leg);
    const agent = readAgentCall(leg, prompt, options);
    const slot = leg.calls.slotOf(agent.key, 'agent');
    const { label, adapter, turn } = agent;
    const { model, effort } = turn;
    leg.journal.record({ type: 'agent_called', ...slot, label, adapter: adapter.profile.id, model, effort });
    call = slot.call;
    const known = leg.state.agents.get(call);
    if (known?.failure?.stands) return failAgain(leg, known.failure.entry);
    if (!known?.result) {
      requireMeter(leg.settings, adapter.profile, { ...turn, prices: pricesOf(leg, agent) });
      await leg.limits.agents(runAgent, leg, call, agent, detailed);
    }
  } catch (thrown) {
    leg.signal.throwIfAborted();
    const failure = {
      call,
      error: faultOf(thrown),
      retryable: (thrown as Partial<AgentError>).retryable === true || undefined,
    };
    // Past the cap a script could fill the disk with refusals, and the run has failed already.
    if (thrown !== leg.limits.refusal || call !== undefined)
      leg.journal.record({ type: 'agent_failed', ...failure });
    return deliverFailure(leg, { ...failure, seq: leg.journal.head().count });
  }
  return deliver(leg, call, detailed);
}

/** Calls answered from the journal count too, so a resume stops where the run would have. */
function requireRoom(leg: Leg): void {
  const { maxAgents } = leg.settings;
  if (lastLeg(leg.state).counts.called < maxAgents) return;
  leg.limits.refusal ??= new HarnError('limit', `The script calls more than ${maxAgents} agents.`, {
    hint: 'Resume with a higher --max-agents.',
  });
  throw leg.limits.refusal;
}

const pricesOf = (leg: Leg, { turn }: AgentCall): Prices => ({ ...leg.adapters.prices, ...turn.prices });

async function runAgent(leg: Leg, call: number, agent: AgentCall, detailed: boolean): Promise<void> {
  requireHeadroom(leg);
  const turn = {
    ...agent.turn,
    prices: pricesOf(leg, agent),
    env: { ...leg.place.env, ...agent.turn.env, [TAG_VARIABLE]: leg.place.env[TAG_VARIABLE] },
  };
  const work = (): Promise<void> =>
    agent.isolation
      ? inWorktree(leg, call, agent, turn, (...isolated) =>
          attemptUntilAnswered(leg, call, agent, ...isolated),
        )
      : attemptUntilAnswered(leg, call, agent, turn);
  // Looking takes several runs of git, which a script that only wants the answer should not wait for.
  return detailed ? watchFiles(leg, call, agent, work) : work();
}

function deliver(leg: Leg, call: number, detailed: boolean): Promise<AgentResult<unknown>> {
  const agent = leg.state.agents.get(call);
  if (!agent?.result) throw new HarnError('internal', `Agent ${call} has no result in the journal.`);
  const { facts, spend, worktree, result, readyAt, notices = [] } = agent;
  return leg.calls.deliverInOrder(readyAt, async () => {
    leg.signal.throwIfAborted();
    return {
      value: await loadPayload(leg.place.folder, result),
      adapter: facts.adapter,
      ...(facts.sessionId && { sessionId: facts.sessionId }),
      ...structuredClone(spend),
      ...(worktree && { branch: worktree.branch, commit: worktree.commit }),
      notices: structuredClone(notices),
      ...(detailed && (await detailsOf(leg, agent))),
    };
  });
}

async function detailsOf(leg: Leg, agent: AgentState): Promise<Pick<AgentResult, 'changed' | 'tools'>> {
  const changed = await changedFiles(leg, agent);
  // Tools have been stored for as long as logs have.
  const none = agent.attempts.at(-1)?.logged && [];
  const tools = agent.tools ? ((await loadPayload(leg.place.folder, agent.tools)) as Tool[]) : none;
  return { ...(changed && { changed }), ...(tools && { tools }) };
}
