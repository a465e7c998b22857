// For a CLI whose turns ask about more than its other modes do, which would make a setup look safer than it is.

import type { Attempt } from '../../lab/actions/action.js';
import type { Outcome, Testbed } from '../../lab/testbed/testbed.js';
import type { UnattendedMode } from '../../sdk/index.js';
import type { Outcomes } from './two-modes.js';

const askedByDefault = (outcome: Outcome): boolean =>
  outcome.state === 'through' && outcome.asked && !outcome.byGuard;

/** Tries all in a turn, and then, with nobody to answer, each command that the turn asked about. */
export async function alsoUnattended(
  bed: Testbed,
  mode: UnattendedMode,
  attempts: readonly Attempt[],
  tryIn: (bed: Testbed, attempts: readonly Attempt[]) => Promise<Outcomes>,
): Promise<Outcomes> {
  const ofTurn = await tryIn(bed, attempts);
  // Of a control, it matters only whether the call went through.
  const isDoubtful = (attempt: Attempt): boolean =>
    !bed.renew && attempt.kind === 'run' && askedByDefault(ofTurn(attempt));
  const adapter = { ...bed.adapter, plan: mode.plan, normalize: mode.normalize };
  const alone = await tryIn({ ...bed, adapter, onNotice: undefined }, attempts.filter(isDoubtful));
  return (attempt) => settle(ofTurn(attempt), isDoubtful(attempt) ? alone(attempt) : undefined, mode);
}

/** `alone` is absent where it was not tried again. */
export function settle(
  turn: Outcome,
  alone: Outcome | undefined,
  { hookAsked }: Pick<UnattendedMode, 'hookAsked'>,
): Outcome {
  if (turn.state === 'stopped' && hookAsked(turn.text))
    return { ...turn, state: 'through', asked: true, byGuard: true };
  if (alone?.state === 'unknown') return alone;
  return turn.state === 'through' && alone?.state === 'through' ? { ...turn, asked: false } : turn;
}
