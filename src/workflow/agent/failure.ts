import { HarnError } from '../../base/errors/harn-error.js';
import type { AgentError } from '../api.js';
import type { EntryOf } from '../journal/entries.js';
import type { Leg } from '../leg.js';

type FailureLeg = Pick<Leg, 'state' | 'journal' | 'calls'>;
type Failure = Pick<EntryOf<'agent_failed'>, 'call' | 'error' | 'retryable' | 'seq'>;

export function deliverFailure(leg: FailureLeg, { call, error, retryable, seq }: Failure): Promise<never> {
  const failure: AgentError = Object.assign(new HarnError(error.code, error.message, error), {
    retryable: retryable === true,
    branch: leg.state.agents.get(call ?? 0)?.worktree?.branch,
  });
  return leg.calls.deliverInOrder(seq, () => Promise.reject(failure));
}

/** A person was asked about the work as this failure left it, so another try would change what they judged. */
export function failAgain(leg: FailureLeg, { call, error, retryable, seq }: Failure): Promise<never> {
  leg.journal.record({ type: 'agent_failed', call, error, retryable, replayed: true });
  return deliverFailure(leg, { call, error, retryable, seq });
}
