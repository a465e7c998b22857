import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { lockHolder } from '../base/store/lock.js';
import { replaceStateFile } from '../base/store/state.js';
import { readBytes } from '../base/text/read-text.js';
import { summariseApprovals } from './approval/state.js';
import { readJournal } from './journal/journal.js';
import type { RunState } from './journal/state.js';
import { isCostPartial, unknownsOf } from './proof/findings.js';
import { listRunFolders, type RunFolder } from './run-folder.js';
import { type ListedRun, listedSchema } from './schemas.js';

/** A journal up to this size is as quickly read as a summary of it. */
const SMALL_JOURNAL_BYTES = 32 * 1024;
const MAX_SUMMARY_BYTES = 64 * 1024;

const summarySchema = z.object({
  /** The journal that it was made from. */
  stamp: z.string(),
  /** With no status while the last leg has no end. */
  run: listedSchema.omit({ runId: true }).partial({ status: true }),
});

type Summary = z.infer<typeof summarySchema>['run'];

const summaryPath = ({ path }: RunFolder): string => join(path, 'summary.json');

/** Changes with every write to the journal. A small journal has none. */
function stampOf({ journal }: RunFolder): string | undefined {
  const stats = statSync(journal, { throwIfNoEntry: false });
  return stats && stats.size > SMALL_JOURNAL_BYTES ? `${stats.size} ${stats.ctimeMs}` : undefined;
}

function summarise(state: RunState): Summary {
  const [first, last] = [state.legs[0], state.legs.at(-1)];
  return {
    name: last?.start.name,
    status: last?.end?.status,
    startedAt: first?.start.at,
    agents: state.agents.size,
    ...state.spend,
    costPartial: isCostPartial({ ...state.spend, unknowns: unknownsOf(state) }) || undefined,
    approvals: state.approvals.size > 0 ? countApprovals(state) : undefined,
  };
}

function countApprovals(state: RunState): ListedRun['approvals'] {
  const counts = { waiting: 0, approved: 0, rejected: 0 };
  for (const { status, superseded } of summariseApprovals(state)) {
    if (status !== 'unanswered' && !superseded) counts[status] += 1;
  }
  return counts;
}

/** Keeps a run's row of the list beside its journal. It is only a cache, so a failure to write it is no fault. */
export async function saveSummary(folder: RunFolder, state: RunState, stamp?: string): Promise<void> {
  try {
    const summary = { stamp: stamp ?? stampOf(folder), run: summarise(state) };
    if (summary.stamp) await replaceStateFile(summaryPath(folder), JSON.stringify(summary), 0o600);
  } catch {}
}

async function readSummary(folder: RunFolder, live: boolean): Promise<Summary> {
  const stamp = stampOf(folder);
  const saved = await readBytes(summaryPath(folder), MAX_SUMMARY_BYTES)
    .then((bytes) => summarySchema.parse(JSON.parse(String(bytes))))
    .catch(() => undefined);
  // A live run renews its summary every second, and its journal is always a little ahead.
  if (stamp && saved && (saved.stamp === stamp || (live && !saved.run.status))) return saved.run;
  const { state } = await readJournal(folder);
  if (stamp && !live) await saveSummary(folder, state, stamp);
  return summarise(state);
}

/** The lock is looked at first: a run that ends meanwhile has then written its end. */
async function listRun(folder: RunFolder): Promise<ListedRun> {
  const live = lockHolder(folder.path) !== undefined;
  const summary = await readSummary(folder, live);
  return { runId: folder.runId, ...summary, status: summary.status ?? (live ? 'running' : 'abandoned') };
}

/** Newest first. One run that cannot be read does not hide the others. */
export async function listRuns(root: string): Promise<ListedRun[]> {
  const runs: ListedRun[] = [];
  for (const folder of listRunFolders(root))
    runs.push(await listRun(folder).catch(() => ({ runId: folder.runId, status: 'unreadable' as const })));
  // Ids tell only the second.
  const ageOf = ({ runId, startedAt }: ListedRun): string => `${runId.slice(0, 15)}${startedAt}`;
  return runs.sort((a, b) => ageOf(b).localeCompare(ageOf(a)));
}
