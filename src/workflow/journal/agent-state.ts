import type { BlobRef } from '../../base/store/blobs.js';
import type { Notice } from '../../sdk/index.js';
import { addSpend } from '../../turn/spend.js';
import type { FailureState } from '../approval/state.js';
import type { AgentSummary, Proof } from '../schemas.js';
import type { EntryOf, Fault, JournalEntry, Payload, Spend } from './entries.js';
import type { LegState, RunState } from './state.js';

export interface AttemptState {
  number: number;
  startedAt: string;
  endedAt?: string;
  logged?: true;
  log?: BlobRef;
}

export interface AgentState {
  facts: Omit<AgentSummary, 'costUsd' | 'usage' | 'resultDigest' | 'errorCode' | 'branch' | 'commit'>;
  attempts: AttemptState[];
  spend: Spend;
  /** The part of `spend` that the latest attempt has reported. A later figure replaces it. */
  attemptSpend: Spend;
  result?: Payload;
  /** Of the latest attempt. */
  notices?: Notice[];
  tools?: Payload;
  /** The git tree of a shared folder before the agent began. */
  treeBefore?: string;
  changed?: Payload;
  error?: Fault;
  failure?: FailureState;
  worktree?: EntryOf<'worktree'>;
  /** The number of the entry after which the script could be given the result. */
  readyAt: number;
}

export interface AdapterState {
  used: EntryOf<'adapter_used'>;
  /** Whether that leg was subscription-only. */
  subscriptionOnly: boolean;
  observed: Proof['adapters'][number]['observed'];
  /** Turns, failed ones too, that ended with a report of each. */
  reported: { costs: number; usage: number };
}

/** The part of the fold that concerns agents and what they showed of their adapters. */
export function applyAgentEntry(state: RunState, leg: LegState, entry: JournalEntry): void {
  if (entry.type === 'run_started' || entry.type === 'run_ended') {
    for (const { facts } of state.agents.values()) {
      if (facts.status === 'running' || facts.status === 'waiting') facts.status = 'interrupted';
    }
  } else if (entry.type === 'adapter_used') {
    state.adapters.set(entry.adapter, {
      observed: { launched: 0, answered: 0, sessionIds: 0, usage: 0, costs: 0 },
      reported: { costs: 0, usage: 0 },
      ...state.adapters.get(entry.adapter),
      used: entry,
      subscriptionOnly: leg.start.settings.subscriptionOnly === true,
    });
  } else if (entry.type === 'agent_called') {
    applyCall(state, leg, entry);
  } else if (entry.type === 'agent_failed') {
    leg.counts.failed += 1;
    if (entry.call === undefined) leg.counts.called += 1;
  }
  const agent = 'call' in entry ? state.agents.get(entry.call ?? 0) : undefined;
  if (agent) applyProgress(state, leg, agent, entry);
}

function applyCall(state: RunState, leg: LegState, entry: EntryOf<'agent_called'>): void {
  const { call, label, adapter, model, effort } = entry;
  const known = state.agents.get(call);
  const facts = {
    attempts: 0,
    durationMs: 0,
    ...known?.facts,
    call,
    label,
    stage: leg.stage,
    adapter,
    model,
    effort,
    status: known?.result ? ('succeeded' as const) : ('waiting' as const),
  };
  state.agents.set(call, {
    attempts: [],
    spend: {},
    attemptSpend: {},
    readyAt: 0,
    ...known,
    facts,
    error: undefined,
  });
  leg.counts.called += 1;
  if (known?.result) leg.counts.cached += 1;
}

function applyProgress(state: RunState, leg: LegState, agent: AgentState, entry: JournalEntry): void {
  const { facts } = agent;
  const adapter = state.adapters.get(facts.adapter);
  const spend = ({ costUsd, usage }: Spend): void => {
    const change = addSpend(addSpend({}, { costUsd, usage }), agent.attemptSpend, -1);
    agent.attemptSpend = addSpend(agent.attemptSpend, change);
    agent.spend = addSpend(agent.spend, change);
    state.spend = addSpend(state.spend, change);
  };
  switch (entry.type) {
    case 'attempt_started':
      facts.status = 'running';
      facts.attempts += 1;
      agent.attempts.push({ number: facts.attempts, startedAt: entry.at, logged: entry.logged });
      agent.attemptSpend = {};
      state.lastLaunch = entry.seq;
      leg.spawned.add(facts.call);
      leg.running.set(facts.call, { label: facts.label, since: entry.at, process: entry.process });
      if (adapter) adapter.observed.launched += 1;
      break;
    case 'attempt_spent':
      spend(entry);
      break;
    case 'attempt_ended':
      if (!leg.running.delete(facts.call)) break;
      spend(entry);
      Object.assign(agent.attempts.at(-1) ?? {}, { endedAt: entry.at, log: entry.log });
      facts.durationMs += entry.durationMs;
      facts.sessionId = entry.sessionId;
      facts.reportedModel = entry.model;
      facts.status = entry.result ? 'succeeded' : 'waiting';
      agent.result = entry.result;
      agent.notices = entry.notices;
      agent.tools = entry.tools;
      agent.readyAt = entry.seq;
      if (entry.result) leg.counts.answered += 1;
      if (adapter) observe(adapter, entry);
      break;
    case 'agent_failed':
      facts.status = 'failed';
      agent.error = entry.error;
      break;
    case 'files_before':
      agent.treeBefore = entry.tree;
      break;
    case 'files_changed':
      agent.changed = entry.result;
      agent.readyAt = entry.seq;
      break;
    case 'worktree':
      agent.worktree = entry;
      agent.readyAt = entry.seq;
  }
}

function observe({ observed, reported }: AdapterState, attempt: EntryOf<'attempt_ended'>): void {
  const [costs, usage] = [Number(attempt.costUsd !== undefined), Number(attempt.usage !== undefined)];
  reported.costs += costs;
  reported.usage += usage;
  if (!attempt.result) return;
  observed.answered += 1;
  observed.sessionIds += Number(attempt.sessionId !== undefined);
  observed.costs += costs;
  observed.usage += usage;
}

/** An agent as the proof lists it: no prompt, no reply, and no message that could quote either. */
export function summariseAgent({
  facts,
  attempts,
  spend,
  result,
  error,
  worktree,
}: AgentState): AgentSummary {
  const { branch, commit } = worktree ?? {};
  const logs = attempts.flatMap(({ number, log }) => (log ? { attempt: number, digest: log.digest } : []));
  const digests = { resultDigest: result?.digest, logs: logs.length > 0 ? logs : undefined };
  return { ...facts, ...spend, ...digests, errorCode: error?.code, branch, commit };
}
