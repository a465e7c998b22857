import type { EntryOf, JournalEntry } from '../journal/entries.js';
import type { RunState } from '../journal/state.js';
import type { ApprovalSummary } from '../schemas.js';

/** One question to a person. The same call with another text or commit is another question. */
export interface ApprovalState {
  /** The first time that it was asked. */
  asked: EntryOf<'approval_asked'>;
  /** The number of the entry for the latest time that the script came to it. */
  reachedAt: number;
  answer?: EntryOf<'approval_answered'>;
  /** An agent that had failed before it has been started again, so it was about other work. */
  voided?: true;
}

/** An agent's failure, which outlasts its leg. */
export interface FailureState {
  entry: EntryOf<'agent_failed'>;
  /** The number of the entry for the latest time that the script was given it. */
  reachedAt: number;
  /** A resume gives it to the script again, and starts no agent. */
  stands: boolean;
  /** The numbers of those that a person was asked after it. */
  approvals: Set<number>;
}

/**
 * The part of the fold that concerns approvals. What a person is asked about includes the failures that the script
 * has lived with, so those stand on a resume. Only a run that fails tries them again, and must then ask again.
 */
export function applyApprovalEntry(state: RunState, entry: JournalEntry): void {
  const { approvals, agents } = state;
  if (entry.type === 'approval_asked') {
    const approval = { asked: entry, ...approvals.get(entry.number), reachedAt: entry.seq };
    approvals.set(entry.number, approval);
    if (!approval.answer) for (const failure of letFailuresStand(state)) failure.approvals.add(entry.number);
  } else if (entry.type === 'approval_answered') {
    const approval = approvals.get(entry.number);
    if (approval) approval.answer = entry;
  } else if (entry.type === 'run_ended' && entry.status === 'waiting') {
    letFailuresStand(state);
  } else if (entry.type === 'run_ended' && entry.status === 'failed') {
    for (const { failure } of agents.values()) if (failure) failure.stands = false;
  } else if (entry.type === 'agent_failed') {
    const agent = agents.get(entry.call ?? 0);
    if (agent)
      agent.failure = { entry, stands: false, approvals: new Set(), ...agent.failure, reachedAt: entry.seq };
  } else if (entry.type === 'agent_called') {
    const agent = agents.get(entry.call);
    if (!agent?.failure || agent.failure.stands) return;
    for (const [number, approval] of approvals)
      if (agent.failure.approvals.has(number)) approval.voided = true;
    agent.failure = undefined;
  }
}

/** Of this leg alone: an agent that the script has yet to come to again is due another try. */
function letFailuresStand(state: RunState): FailureState[] {
  const failures = [...state.agents.values()].flatMap(({ failure }) =>
    failure && isOfLastLeg(state, failure) ? failure : [],
  );
  for (const failure of failures) failure.stands = true;
  return failures;
}

const isOfLastLeg = ({ legs }: RunState, { reachedAt }: { reachedAt: number }): boolean =>
  reachedAt > (legs.at(-1)?.start.seq ?? 0);

/** The questions that an answer is awaited for. A run that has failed or succeeded awaits none. */
export function openApprovals(state: RunState): ApprovalState[] {
  const status = state.legs.at(-1)?.end?.status;
  if (status === 'failed' || status === 'succeeded') return [];
  return [...state.approvals.values()].filter(
    (approval) => !approval.answer && !approval.voided && isOfLastLeg(state, approval),
  );
}

/** The approvals as the proof lists them: with a digest of what was shown, and not its text. */
export function summariseApprovals(state: RunState): ApprovalSummary[] {
  const all = [...state.approvals.values()];
  const open = new Set(openApprovals(state));
  const placeOf = ({ asked }: ApprovalState): string => `${state.slots.get(asked.call)?.lane} ${asked.label}`;
  const latest = new Map(all.map((approval) => [placeOf(approval), approval]));
  return all.map((approval) => {
    const { asked, answer, voided } = approval;
    const { number, label, showDigest, rev, commit, at } = asked;
    const replaced = !isOfLastLeg(state, approval) && latest.get(placeOf(approval)) !== approval;
    const unanswered = open.has(approval) ? 'waiting' : 'unanswered';
    return {
      ...{ number, label, showDigest, rev, commit, askedAt: at },
      status: answer ? (answer.approved ? 'approved' : 'rejected') : unanswered,
      superseded: voided || replaced || undefined,
      ...(answer && { answeredAt: answer.at, by: answer.by, via: answer.via, note: answer.note }),
    };
  });
}
