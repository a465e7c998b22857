import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { HarnError } from '../base/errors/harn-error.js';
import { lockHolder } from '../base/store/lock.js';
import { summariseApprovals } from './approval/state.js';
import { judgeCriteria, toEvidence } from './check/acceptance.js';
import { failedChecksOf } from './check/failed.js';
import { summariseAgent } from './journal/agent-state.js';
import { readJournal } from './journal/journal.js';
import { loadPayload } from './journal/payload.js';
import { lastLeg, type RunState } from './journal/state.js';
import { contradictionsOf, unknownsOf } from './proof/findings.js';
import { modelOf } from './resume/command.js';
import type { RunFolder } from './run-folder.js';
import type { ListedRun, ShownApproval, ShownRun, WorkflowReport } from './schemas.js';

/** The report of a run, but for its status. */
export async function reportOf(folder: RunFolder, state: RunState): Promise<Omit<WorkflowReport, 'status'>> {
  const { start, end, lastAt, evidence, spawned, counts, warnings } = lastLeg(state);
  const criteria = judgeCriteria(start.acceptance, evidence);
  const acceptance = { satisfied: 0, unsatisfied: 0, unknown: 0, total: criteria.length };
  for (const { status } of criteria) acceptance[status] += 1;
  const failedChecks = await failedChecksOf(folder, state);
  return {
    runId: folder.runId,
    name: start.name,
    ...(end?.result && { result: await loadPayload(folder, end.result) }),
    agentsSpawned: spawned.size,
    agentsCached: counts.cached,
    agentsFailed: counts.failed,
    itemsFailed: counts.itemsFailed,
    ...state.spend,
    durationMs: msBetween(start.at, lastAt),
    acceptance,
    criteria,
    ...(failedChecks.length > 0 && { failedChecks }),
    ...(state.approvals.size > 0 && { approvals: await showApprovals(folder, state) }),
    branches: [...state.agents.values()].flatMap(({ facts: { call, label }, worktree }) =>
      worktree?.commit ? { call, label, branch: worktree.branch } : [],
    ),
    contradictions: contradictionsOf(state),
    unknowns: unknownsOf(state),
    ...modelOf(state),
    warnings,
    notices: noticesOf(state),
    journalPath: folder.journal,
    proofPath: folder.proof,
    ...(end?.error && { error: end.error }),
  };
}

/** The approvals, each with the text that it shows. */
export async function showApprovals(folder: RunFolder, state: RunState): Promise<ShownApproval[]> {
  const shown: ShownApproval[] = [];
  for (const approval of summariseApprovals(state)) {
    const stored = state.approvals.get(approval.number)?.asked.show;
    if (stored) shown.push({ ...approval, show: String(await loadPayload(folder, stored)) });
  }
  return shown;
}

function noticesOf({ agents }: RunState): WorkflowReport['notices'] {
  const all = [...agents.values()].flatMap(({ facts: { adapter }, notices = [] }) =>
    notices.map(({ code, message }) => ({ adapter, code, message })),
  );
  return [...new Map(all.map((notice) => [JSON.stringify(notice), notice])).values()];
}

export interface Inspection {
  state: RunState;
  status: ListedRun['status'];
  /** How far the run has come: for a live one now, and else the time of its last entry. */
  until: string;
}

/** A run as its journal has it, ended or not. Checks the chain, but not who wrote it. */
export async function inspectRun(folder: RunFolder): Promise<Inspection> {
  // The lock is looked at first: a run that ends meanwhile has then written its end.
  const held = lockHolder(folder.path);
  const { state } = await readJournal(folder);
  const last = state.legs.at(-1);
  if (!last) {
    throw new HarnError('unreadable', `The journal of ${folder.runId} is empty.`, {
      hint: `Resume the run with: harn workflow run <script> --resume ${folder.runId}`,
    });
  }
  const status = last.end?.status ?? (held ? 'running' : 'abandoned');
  const until = status === 'running' ? new Date().toISOString() : last.lastAt;
  for (const { facts } of state.agents.values()) {
    const since = last.running.get(facts.call)?.since;
    if (since && status === 'running') facts.durationMs += msBetween(since, until);
    if (status === 'abandoned' && (facts.status === 'running' || facts.status === 'waiting'))
      facts.status = 'interrupted';
  }
  return { state, status, until };
}

export async function showRun(folder: RunFolder, { state, status, until }: Inspection): Promise<ShownRun> {
  const { start, evidence } = lastLeg(state);
  return {
    ...(await reportOf(folder, state)),
    status,
    startedAt: (state.legs[0]?.start ?? start).at,
    durationMs: msBetween(start.at, until),
    agents: [...state.agents.values()].map((agent) => ({ ...summariseAgent(agent), error: agent.error })),
    evidence: evidence.map(toEvidence),
    proofPath: existsSync(folder.proof) ? folder.proof : undefined,
  };
}

/** Where the script was when the run was last started. A module that a program handed over has no path. */
export function scriptPathOf(root: string, { legs }: RunState): string | undefined {
  const path = legs.at(-1)?.start.script.path;
  return path && resolve(root, path);
}

export const msBetween = (from: string, to: string): number => Math.max(0, Date.parse(to) - Date.parse(from));
