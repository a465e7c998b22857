import * as z from 'zod';
import { HarnError } from '../../base/errors/harn-error.js';
import type { GitContext } from '../../base/git/git.js';
import { requireRepository, resolveCommit, short } from '../../base/git/repository.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { oneLine } from '../../base/text/plain.js';
import { requireCommit } from '../agent/isolation.js';
import type { ApproveResult } from '../api.js';
import { passedLimit } from '../check/verdict.js';
import { parseInput } from '../input.js';
import type { EntryOf } from '../journal/entries.js';
import type { Leg } from '../leg.js';
import { accountName } from './desk.js';
import type { Question } from './question.js';

type ApproveLeg = Omit<Leg, 'adapters' | 'work'>;

const requestSchema = z.strictObject({
  label: z
    .string()
    .transform((label) => oneLine(label, 120))
    .refine(Boolean, 'must not be empty'),
  show: z.string('must be text, such as a plan or a diff'),
  rev: z.string().min(1).optional(),
});

type Request = z.infer<typeof requestSchema>;

export const readApproval = (given: unknown): Request => parseInput(requestSchema, given, 'approve()');

/** One call of `approve()`. Resolves to nothing when the run must wait, which the script is never told. */
export async function callApprove(leg: ApproveLeg, request: Request): Promise<ApproveResult | undefined> {
  const { label, show, rev } = request;
  // The run is bound to fail, and nobody should be asked about work that a limit has cut short.
  if (passedLimit(leg)) return void leg.approvals.park();
  const showDigest = digestOfBytes(show);
  const slot = leg.calls.slotOf(digestOfBytes(JSON.stringify(['approve', label, showDigest, rev])));
  leg.journal.record({ type: 'approval_called', ...slot });
  const question = await leg.approvals.filing(fileQuestion, leg, slot.call, request, showDigest);
  const answerOf = (): EntryOf<'approval_answered'> | undefined =>
    leg.state.approvals.get(question.number)?.answer;
  if (!answerOf()) await leg.approvals.asking(askPerson, leg, question);

  const answer = answerOf();
  if (!answer) return void leg.approvals.park();
  const { approved, note, seq } = answer;
  const { commit } = question;
  return leg.calls.deliverInOrder(seq, () => ({
    approved,
    ...(note && { note }),
    ...(commit && { commit }),
  }));
}

/** Writes the question down, under the number that it already has if nothing about it has changed. */
async function fileQuestion(
  { place, state, journal, signal }: ApproveLeg,
  call: number,
  { label, show, rev }: Request,
  showDigest: string,
): Promise<Question> {
  const commit = rev && (await requireCommit(await requireRepository({ ...place, signal }), rev));
  const earlier = [...state.approvals.values()].find(
    ({ asked, voided }) => asked.call === call && asked.commit === commit && !voided,
  );
  const number = earlier?.asked.number ?? state.approvals.size + 1;
  const stored = earlier?.asked.show ?? (await journal.store(JSON.stringify(show)));
  signal.throwIfAborted();
  journal.record({ type: 'approval_asked', call, number, label, showDigest, show: stored, rev, commit });
  return { number, label, show, rev, commit };
}

async function askPerson(leg: ApproveLeg, question: Question): Promise<void> {
  leg.signal.throwIfAborted();
  const decision = await leg.approvals.ask?.(question, leg.signal);
  leg.signal.throwIfAborted();
  if (!decision) return;
  const { number } = question;
  leg.journal.record({ type: 'approval_answered', number, ...decision, by: accountName(), via: 'terminal' });
  // A script that goes on by the branch's name would take what came while the person was reading.
  const moved = decision.approved && (await movement(leg.place, question));
  if (moved) leg.halt(new HarnError('rev_moved', moved, { hint: 'Resume the run, and it asks again.' }));
}

/** Says so if a question's revision no longer names the commit that was shown. */
export async function movement(
  context: GitContext,
  { rev, commit }: Pick<Question, 'rev' | 'commit'>,
): Promise<string | undefined> {
  if (!rev || !commit) return undefined;
  const now = await resolveCommit(context, rev);
  if (now === commit) return undefined;
  return `"${rev}" was ${short(commit)} when it was shown, and is now ${now ? short(now) : 'gone'}.`;
}
