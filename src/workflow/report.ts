import { existsSync } from 'node:fs';
import { HarnError } from '../errors/harn-error.js';
import { lockHolder } from '../store/lock.js';
import { judgeCriteria, toEvidence } from './check/acceptance.js';
import { summariseAgent } from './journal/agent-state.js';
import { readJournal } from './journal/journal.js';
import { loadPayload } from './journal/payload.js';
import { lastLeg, type RunState } from './journal/state.js';
import { contradictionsOf, scriptedModelOf, unknownsOf } from './proof/findings.js';
import { listRunFolders, type RunFolder } from './run-folder.js';
import type { ListedRun, ShownRun, WorkflowReport } from './schemas.js';

/** The report of a run, but for its status. */
export async function reportOf(folder: RunFolder, state: RunState): Promise<Omit<WorkflowReport, 'status'>> {
  const { start, end, lastAt, evidence, spawned, counts, warnings } = lastLeg(state);
  const criteria = judgeCriteria(start.acceptance, evidence);
  const acceptance = { satisfied: 0, unsatisfied: 0, unknown: 0, total: criteria.length };
  for (const { status } of criteria) acceptance[status] += 1;
  return {
    runId: folder.runId,
    name: start.name,
    ...(end?.result && { result: await loadPayload(folder, end.result) }),
    agentsSpawned: spawned.size,
    agentsCached: counts.cached,
    agentsFailed: counts.failed,
    itemsFailed: counts.itemsFailed,
    ...state.spend,
    durationMs: Math.max(0, Date.parse(lastAt) - Date.parse(start.at)),
    acceptance,
    criteria,
    branches: [...state.agents.values()].flatMap(({ facts: { call, label }, worktree }) =>
      worktree?.commit ? { call, label, branch: worktree.branch } : [],
    ),
    contradictions: contradictionsOf(state),
    unknowns: unknownsOf(state),
    scriptedModel: scriptedModelOf(state),
    warnings,
    notices: noticesOf(state),
    journalPath: folder.journal,
    proofPath: folder.proof,
    ...(end?.error && { error: end.error }),
  };
}

function noticesOf({ agents }: RunState): WorkflowReport['notices'] {
  const all = [...agents.values()].flatMap(({ facts: { adapter }, notices = [] }) =>
    notices.map(({ code, message }) => ({ adapter, code, message })),
  );
  return [...new Map(all.map((notice) => [JSON.stringify(notice), notice])).values()];
}

/** The lock is looked at first: a run that ends meanwhile has then written its end. */
async function inspect(folder: RunFolder): Promise<{ state: RunState; status: ListedRun['status'] }> {
  const held = lockHolder(folder.path);
  const { state } = await readJournal(folder);
  return { state, status: state.legs.at(-1)?.end?.status ?? (held ? 'running' : 'abandoned') };
}

/** A run as its journal has it, ended or not. Checks the chain, but not who wrote it. */
export async function showRun(folder: RunFolder): Promise<ShownRun> {
  const { state, status } = await inspect(folder);
  const [first] = state.legs;
  if (!first) {
    throw new HarnError('unreadable', `The journal of ${folder.runId} is empty.`, {
      hint: 'Resume the run.',
    });
  }
  const agents = [...state.agents.values()].map((agent) => {
    const summary = { ...summariseAgent(agent), error: agent.error };
    const cutOff = status === 'abandoned' && (summary.status === 'running' || summary.status === 'waiting');
    return cutOff ? { ...summary, status: 'interrupted' as const } : summary;
  });
  return {
    ...(await reportOf(folder, state)),
    status,
    startedAt: first.start.at,
    agents,
    evidence: lastLeg(state).evidence.map(toEvidence),
    proofPath: existsSync(folder.proof) ? folder.proof : undefined,
  };
}

/** Newest first. One run that cannot be read does not hide the others. */
export async function listRuns(root: string): Promise<ListedRun[]> {
  const runs: ListedRun[] = [];
  for (const folder of listRunFolders(root)) {
    const { state, status = 'unreadable' } = (await inspect(folder).catch(() => undefined)) ?? {};
    const [name, startedAt] = [state?.legs.at(-1)?.start.name, state?.legs[0]?.start.at];
    runs.push({ runId: folder.runId, name, status, startedAt, agents: state?.agents.size, ...state?.spend });
  }
  // Ids tell only the second.
  const ageOf = ({ runId, startedAt }: ListedRun): string => `${runId.slice(0, 15)}${startedAt}`;
  return runs.sort((a, b) => ageOf(b).localeCompare(ageOf(a)));
}
