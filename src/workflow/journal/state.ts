import type { ProcessIdentity } from '../../base/process/tree.js';
import { type ApprovalState, applyApprovalEntry } from '../approval/state.js';
import { failingChecks } from '../check/acceptance.js';
import { type AdapterState, type AgentState, applyAgentEntry } from './agent-state.js';
import type { CallSlot, EntryOf, JournalEntry, Spend } from './entries.js';

/** The start of a run, or one resume. The script runs from the top in each. */
export interface LegState {
  start: EntryOf<'run_started'>;
  end?: EntryOf<'run_ended'>;
  /** The time of its latest entry. */
  lastAt: string;
  stage?: string;
  evidence: (EntryOf<'check_ended'> | EntryOf<'evidence'>)[];
  warnings: string[];
  /** What is running, by call. */
  running: Map<number, { label?: string; since: string; process: ProcessIdentity }>;
  /** The calls that it launched an agent for. */
  spawned: Set<number>;
  counts: Record<'called' | 'cached' | 'answered' | 'failed' | 'itemsFailed', number>;
}

/** All that the journal says. Reports, budgets, resumes and the proof read nothing else. */
export interface RunState {
  legs: LegState[];
  /** The latest entry, which is an answer when one was given after the last leg. */
  head?: Pick<JournalEntry, 'seq' | 'digest' | 'at'>;
  /** Every call of an agent, a check or an approval, with the lane that it was last made in. */
  slots: Map<number, CallSlot>;
  agents: Map<number, AgentState>;
  adapters: Map<string, AdapterState>;
  /** By number. */
  approvals: Map<number, ApprovalState>;
  /** What the script was last told of each check, by call. */
  checks: Map<number, EntryOf<'check_ended'>>;
  /** The checks that may have failed the run, and have not run since. */
  failedChecks: Set<number>;
  /** The number of the entry for the latest launch of an agent. */
  lastLaunch: number;
  /** The same, leaving out the last leg. */
  lastEarlierLaunch: number;
  spend: Spend;
}

/** The ways in which a check can fail a run. A script may throw because of one; a vendor or a budget does not. */
const CHECK_FAULTS = new Set<string | undefined>(['acceptance', 'check_failed', 'script']);

export function createState(): RunState {
  return {
    legs: [],
    slots: new Map(),
    agents: new Map(),
    adapters: new Map(),
    approvals: new Map(),
    checks: new Map(),
    failedChecks: new Set(),
    lastLaunch: 0,
    lastEarlierLaunch: 0,
    spend: {},
  };
}

export function lastLeg(state: RunState): LegState {
  const leg = state.legs.at(-1);
  if (!leg) throw new Error('The journal does not begin with run_started.');
  return leg;
}

/** Folds one entry in, as it is written or as it is read back. */
export function applyEntry(state: RunState, entry: JournalEntry): void {
  if (entry.type === 'run_started') {
    state.lastEarlierLaunch = state.lastLaunch;
    state.legs.push({
      start: entry,
      lastAt: entry.at,
      evidence: [],
      warnings: [],
      running: new Map(),
      spawned: new Set(),
      counts: { called: 0, cached: 0, answered: 0, failed: 0, itemsFailed: 0 },
    });
  }
  const leg = lastLeg(state);
  state.head = entry;
  // An answer by command can come days after the leg, and is no part of its time.
  if (entry.type !== 'approval_answered' || entry.via === 'terminal') leg.lastAt = entry.at;
  applyAgentEntry(state, leg, entry);
  applyApprovalEntry(state, entry);
  switch (entry.type) {
    case 'stage':
      leg.stage = entry.title;
      break;
    case 'warning':
      leg.warnings.push(entry.message);
      break;
    case 'item_failed':
      leg.counts.itemsFailed += 1;
      break;
    case 'agent_called':
    case 'approval_called':
    case 'check_called': {
      const { call, key, occurrence, lane } = entry;
      state.slots.set(call, { call, key, occurrence, lane });
      break;
    }
    case 'check_started':
      leg.running.set(entry.call, { label: entry.label, since: entry.at, process: entry.process });
      break;
    case 'check_ended':
      leg.running.delete(entry.call);
      leg.evidence.push(entry);
      if (entry.replayed || entry.recheck) break;
      state.checks.set(entry.call, entry);
      state.failedChecks.delete(entry.call);
      break;
    case 'evidence':
      leg.evidence.push(entry);
      break;
    case 'run_ended':
      leg.end = entry;
      leg.running.clear();
      if (!CHECK_FAULTS.has(entry.error?.code)) break;
      for (const { call, replayed } of failingChecks(leg.evidence)) {
        if (!replayed) state.failedChecks.add(call);
      }
  }
}
