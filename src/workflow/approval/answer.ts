import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { ensureKey } from '../../base/store/key.js';
import { shellWord } from '../../base/text/shell-word.js';
import { openJournal } from '../journal/journal.js';
import { applyEntry, lastLeg, type RunState } from '../journal/state.js';
import { writeProof } from '../proof/proof.js';
import { inspectRun, scriptPathOf, showApprovals } from '../report.js';
import { modelOf, requireSameModel, resumeCommand } from '../resume/command.js';
import { ownRun, takeOver } from '../resume/takeover.js';
import type { RunFolder } from '../run-folder.js';
import type { AnswerReport } from '../schemas.js';
import { movement } from './approve.js';
import { accountName } from './desk.js';
import type { Decision } from './question.js';
import { type ApprovalState, openApprovals } from './state.js';

export interface AnswerOptions extends Decision {
  root: string;
  env: Environment;
  /** A number or a label. It can be left out when one approval waits. */
  which?: string;
  all?: boolean;
  /** Whether the caller then resumes, for the hint of a refusal. */
  resume?: boolean;
}

/** Records a person's answer in a run that no process has, and seals its proof anew. */
export async function answerApprovals(folder: RunFolder, options: AnswerOptions): Promise<AnswerReport> {
  const { root, env, approved, note } = options;
  const { runId } = folder;
  const before = await inspectRun(folder);
  if (before.status === 'running') {
    throw new HarnError('not_waiting', `The run ${runId} is still running, so it takes no answer here.`, {
      hint: 'If it asks on its terminal, answer there. Else answer once it has ended as waiting.',
    });
  }
  // Taking over ends the agents that a dead run has left, which a refused answer must not do.
  choose(runId, before.state, options);
  const words = [
    approved ? 'approve' : 'reject',
    runId,
    options.which ?? [],
    options.all ? '--all' : [],
    note ? ['--note', note] : [],
    options.resume ? '--resume' : [],
  ];
  requireSameModel(runId, before.state, env, words.flat().map(shellWord).join(' '));
  const lock = await ownRun(folder);
  try {
    const key = await ensureKey(env);
    const { state, end } = await takeOver(folder, key);
    const chosen = choose(runId, state, options).map(({ asked }) => asked);
    const leg = lastLeg(state);
    const cwd = resolve(root, leg.start.settings.cwd);
    const moved = await Promise.all(chosen.map((asked) => movement({ cwd, env }, asked)));

    const journal = openJournal(folder, key, end.head);
    try {
      for (const { number } of chosen) {
        const answer = { number, approved, note, by: accountName(), via: 'command' } as const;
        applyEntry(state, journal.append({ type: 'approval_answered', ...answer }));
        // It sealed a journal that has now moved on.
        rmSync(folder.proof, { force: true });
      }
    } finally {
      await journal.close();
    }
    if (leg.end) await writeProof(folder, state, key);

    const approvals = await showApprovals(folder, state);
    return {
      runId,
      ...modelOf(state),
      script: scriptPathOf(root, state),
      answered: approvals.filter(({ number }) => chosen.some((asked) => asked.number === number)),
      waiting: openApprovals(state).map(({ asked: { number, label } }) => ({ number, label })),
      warnings: moved.flatMap((remark) => (remark ? `${remark} A resume will ask again.` : [])),
    };
  } finally {
    lock.release();
  }
}

function choose(runId: string, state: RunState, { which, all, root }: AnswerOptions): ApprovalState[] {
  const open = openApprovals(state);
  if (open.length === 0) throw notWaiting(runId, state, root);
  // Digits are never a label, or the number of an outdated question could answer another.
  const named = open.filter(
    ({ asked }) =>
      which === undefined || which === (/^\d+$/.test(which) ? String(asked.number) : asked.label),
  );
  if (named.length === 1 || (all && named.length > 0)) return named;
  const list = open.map(({ asked }) => `${asked.number} (${asked.label})`).join(', ');
  throw named.length === 0
    ? new HarnError('not_waiting', `No approval "${which}" waits in ${runId}. It waits for: ${list}.`, {
        hint: `See: harn workflow show ${runId}`,
      })
    : new HarnError('usage', `Several approvals wait in ${runId}: ${list}.`, {
        hint: 'Add the number of one after the run id, or --all.',
      });
}

function notWaiting(runId: string, state: RunState, root: string): HarnError {
  const status = state.legs.at(-1)?.end?.status ?? 'abandoned';
  if (status === 'waiting') {
    return new HarnError('not_waiting', `Every approval of ${runId} has its answer, which is final.`, {
      hint: `Go on with: ${resumeCommand({ runId, ...modelOf(state) }, scriptPathOf(root, state))}`,
    });
  }
  return new HarnError('not_waiting', `The run ${runId} waits for no approval: its status is ${status}.`, {
    hint: `See: harn workflow show ${runId}`,
  });
}
