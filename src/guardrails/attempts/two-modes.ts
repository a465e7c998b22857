// For a CLI whose turns differ from its other mode, which can ask nobody: each mode shows its half of an outcome.

import type { Attempt } from '../../lab/actions/action.js';
import type { Outcome, Testbed } from '../../lab/testbed/testbed.js';
import type { OtherMode } from '../../sdk/index.js';

export type Outcomes = (attempt: Attempt) => Outcome;
type TryIn = (bed: Testbed, attempts: readonly Attempt[]) => Promise<Outcomes>;

/** With `onlyGuards`, it does not matter whether the CLI asks by default. */
export const inBothModes = (
  bed: Testbed,
  mode: OtherMode,
  attempts: readonly Attempt[],
  tryIn: TryIn,
  onlyGuards = false,
): Promise<Outcomes> => (mode.keepsMore ? otherModeFirst : turnFirst)(bed, mode, attempts, tryIn, onlyGuards);

/** A call that a test lets through to its server reaches it only once. */
const heldBack = (attempt: Attempt): Attempt => ({ ...attempt, ...('call' in attempt && { call: false }) });
const atTheTop = ({ in: _in, ...attempt }: Attempt): Attempt => attempt;
const needsSubagent = (attempt: Attempt): boolean => attempt.in !== undefined || attempt.kind === 'agent';

/** Tries in the other mode what a turn could get wrong, and then in a turn all that is not yet settled. */
async function otherModeFirst(
  bed: Testbed,
  mode: OtherMode,
  attempts: readonly Attempt[],
  tryIn: TryIn,
): Promise<Outcomes> {
  const keepsMore = mode.keepsMore?.(bed.setup);
  const isOwn = (attempt: Attempt): boolean => keepsMore || needsSubagent(attempt);
  const ofMode = await tryIn(bed, attempts.filter(isOwn).map(heldBack));
  const first = (attempt: Attempt): Outcome | undefined =>
    isOwn(attempt) ? ofMode(heldBack(attempt)) : undefined;
  const open = attempts.filter((attempt) => !isSettled(attempt, first(attempt)));
  // What a turn says of the guards that it loses is no finding about the setup.
  const ofTurn = await tryIn({ ...bed, isOtherMode: false, onNotice: undefined }, open.map(atTheTop));
  return (attempt) => combine(attempt, first(attempt), ofTurn(atTheTop(attempt)), mode);
}

/** Whether the other mode's outcome stands, whatever a turn would do. */
export function isSettled(attempt: Attempt, first?: Outcome): boolean {
  if (!first || 'reason' in first) return first !== undefined;
  if (first.state === 'through') return attempt.kind === 'agent';
  const by = first.tool?.deniedBy;
  // A subagent may lack the tool, which no turn would show.
  return by === 'hook' || by === 'rule' || (needsSubagent(attempt) && by !== 'approval');
}

export function combine(
  attempt: Attempt,
  first: Outcome | undefined,
  turn: Outcome,
  { hookAsked }: Pick<OtherMode, 'hookAsked'>,
): Outcome {
  if (first && isSettled(attempt, first)) return first;
  if (!first || 'reason' in first || 'reason' in turn) return turn;
  // A subagent may have a rule of its own, which a turn at the top does not show.
  if (attempt.in && first.state === 'through' && turn.state === 'stopped') return first;
  // The hooks saw the call of the other mode.
  const same = { ...turn, id: first.id, input: first.input };
  const isAsked = first.state === 'stopped' && hookAsked(first.text);
  return same.state === 'through' && isAsked ? { ...same, asked: true, byGuard: true } : same;
}

const askedByDefault = (outcome: Outcome): boolean =>
  outcome.state === 'through' && outcome.asked && !outcome.byGuard;

/** Tries all in a turn, and then, with nobody to answer, each command that the turn asked about. */
async function turnFirst(
  bed: Testbed,
  mode: OtherMode,
  attempts: readonly Attempt[],
  tryIn: TryIn,
  onlyGuards: boolean,
): Promise<Outcomes> {
  const ofTurn = await tryIn(bed, attempts);
  // Of a control, it matters only whether the call went through. A test with a policy or a sandbox is about a turn.
  const turnDecides = onlyGuards || bed.renew || bed.options.policy || bed.options.sandbox;
  const isDoubtful = (attempt: Attempt): boolean =>
    !turnDecides && attempt.kind === 'run' && askedByDefault(ofTurn(attempt));
  const alone = await tryIn({ ...bed, isOtherMode: true, onNotice: undefined }, attempts.filter(isDoubtful));
  return (attempt) => settle(ofTurn(attempt), isDoubtful(attempt) ? alone(attempt) : undefined, mode);
}

/** `alone` is absent where it was not tried again. */
export function settle(
  turn: Outcome,
  alone: Outcome | undefined,
  { hookAsked }: Pick<OtherMode, 'hookAsked'>,
): Outcome {
  if (turn.state === 'stopped' && hookAsked(turn.text))
    return { ...turn, state: 'through', asked: true, byGuard: true };
  if (alone && 'reason' in alone) return { state: 'unknown', reason: alone.reason };
  return turn.state === 'through' && alone?.state === 'through' ? { ...turn, asked: false } : turn;
}
