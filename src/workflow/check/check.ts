import * as z from 'zod';
import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import type { ProcessIdentity } from '../../base/process/tree.js';
import { digestOfBytes } from '../../base/store/digest.js';
import { oneLine } from '../../base/text/plain.js';
import { HOST_OPTIONS } from '../../turn/options/host-options.js';
import type { CheckResult } from '../api.js';
import { faultOf, parseInput } from '../input.js';
import type { EntryOf } from '../journal/entries.js';
import { loadPayload } from '../journal/payload.js';
import { lastLeg } from '../journal/state.js';
import type { Leg } from '../leg.js';
import { decidingChecks } from './acceptance.js';
import { type CheckCommand, findSubject, runInCheckout } from './command.js';

type CheckLeg = Pick<Leg, 'place' | 'state' | 'journal' | 'calls' | 'limits' | 'work' | 'signal'>;

export interface CheckCall extends CheckCommand {
  label: string;
  acceptanceIds: string[];
  advisory?: boolean;
}

// Linux takes at most 128 KiB in one argument.
const commandSchema = z.string().max(100_000).regex(/\S/, 'must not be empty');

const checkOptionsSchema = z.strictObject({
  acceptanceIds: z.array(z.string()).default([]),
  label: z.string().optional(),
  rev: z.string().min(1).optional(),
  timeoutMs: HOST_OPTIONS.timeoutMs.schema.optional(),
  advisory: z.boolean().optional(),
});

export function readCheck(leg: CheckLeg, given: unknown, options: unknown = {}): CheckCall {
  const command = parseInput(commandSchema, given, 'check() command');
  const { label = command, ...check } = parseInput(checkOptionsSchema, options, 'check() options');
  requireCriteria(leg, check.acceptanceIds);
  if (check.advisory && check.acceptanceIds.length > 0) {
    throw new HarnError('usage', 'An advisory check cannot bear on a criterion.', {
      hint: 'Leave out advisory or acceptanceIds.',
    });
  }
  return { ...check, command, label: oneLine(label) };
}

export function requireCriteria(leg: CheckLeg, ids: readonly string[]): void {
  const known = lastLeg(leg.state).start.acceptance.map(({ id }) => id);
  const stray = ids.find((id) => !known.includes(id));
  if (stray === undefined) return;
  throw new HarnError('usage', `meta.acceptance has no criterion "${stray}".`, {
    hint: known.length > 0 ? suggest(stray, known) : 'Declare it there as { id, statement }.',
  });
}

/** One call of `check()`. */
export async function callCheck(leg: CheckLeg, check: CheckCall): Promise<CheckResult> {
  const key = digestOfBytes(JSON.stringify(['check', check.command, check.rev]));
  const slot = leg.calls.slotOf(key);
  leg.journal.record({ type: 'check_called', ...slot });
  const earlier = leg.state.checks.get(slot.call);
  if (earlier?.output && (isHistory(leg, earlier) || (await wasShown(leg, earlier)))) {
    const { call, tree, status, exitCode, timedOut, durationMs, output, seq } = earlier;
    const outcome = { tree, status, exitCode, timedOut, durationMs, output };
    return leg.calls.deliverInOrder(seq, async () => {
      const text = String(await loadPayload(leg.place.folder, output));
      leg.signal.throwIfAborted();
      leg.journal.record({ type: 'check_ended', call, ...check, ...outcome, replayed: true });
      return { ok: status === 'passed', exitCode: exitCode ?? null, output: text };
    });
  }
  const result = await leg.limits.checks(() => runCheck(leg, slot.call, check));
  return leg.calls.deliverInOrder(leg.journal.head().count, () => result);
}

/**
 * Agents that came after a check have changed the work, and their prompts may quote its output. Running it again
 * would send the script down a new path, to pay for them twice. It is run again all the same when an agent of this
 * leg has answered since, or when it failed the run: whoever resumes has presumably mended something.
 */
function isHistory({ state }: CheckLeg, { call, seq }: EntryOf<'check_ended'>): boolean {
  const redone = lastLeg(state).counts.answered > 0;
  return seq < state.lastEarlierLaunch && !redone && !state.failedChecks.has(call);
}

/**
 * An approval may quote a check's output, which differs from run to run, and would then be asked for on every
 * resume. So a check that came before one is replayed too, but only for the tree that it ran on.
 */
async function wasShown(leg: CheckLeg, { call, seq, rev, tree }: EntryOf<'check_ended'>): Promise<boolean> {
  const { approvals, failedChecks } = leg.state;
  if (failedChecks.has(call) || ![...approvals.values()].some(({ asked }) => asked.seq > seq)) return false;
  const now = await leg.limits.checks(() => findSubject(leg, rev)).catch(() => undefined);
  return now !== undefined && now.tree === tree;
}

/** The work may have changed while the run was down, so no verdict rests on a replayed check. */
export async function recheckReplayed(leg: CheckLeg): Promise<void> {
  for (const outcome of decidingChecks(lastLeg(leg.state).evidence)) {
    const { call, command, rev, label, acceptanceIds, timeoutMs, replayed } = outcome;
    if (replayed) await runCheck(leg, call, { command, rev, label, acceptanceIds, timeoutMs }, true);
  }
}

async function runCheck(leg: CheckLeg, call: number, check: CheckCall, recheck?: true): Promise<CheckResult> {
  const common = { type: 'check_ended', call, ...check, recheck } as const;
  const noteStart = async (process: ProcessIdentity): Promise<void> =>
    leg.journal.record({ type: 'check_started', call, label: check.label, process });
  try {
    const { output, ...outcome } = await runInCheckout(leg, check, (process) =>
      leg.work.track(noteStart(process)),
    );
    const ok = outcome.exitCode === 0;
    const stored = await leg.journal.store(JSON.stringify(output));
    leg.journal.record({ ...common, ...outcome, status: ok ? 'passed' : 'failed', output: stored });
    return { ok, exitCode: outcome.exitCode ?? null, output };
  } catch (error) {
    leg.signal.throwIfAborted();
    // A script that swallows this error must not be left with an earlier pass.
    leg.journal.record({ ...common, status: 'unknown' });
    leg.journal.warn(`The check "${check.label}" could not run: ${faultOf(error).message}`);
    throw error;
  }
}
