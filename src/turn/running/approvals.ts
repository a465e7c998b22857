import type { ApprovalRequest, PolicyKind, TurnEvent, TurnRequest } from '../../sdk/index.js';
import { oneLine } from '../../text/plain.js';
import { POLICY_KINDS } from '../options/policy.js';
import type { TurnOptions } from '../options/types.js';

export type Decision = Omit<Extract<TurnEvent, { type: 'approval' }>, 'type' | 'id'>;

/** What the sandbox and the policy settle. `undefined` leaves it to the caller's callback. */
export function decideByRule(turn: TurnRequest, request: ApprovalRequest): Decision | undefined {
  if (turn.sandbox && request.leavesSandbox) return { allowed: false, by: 'sandbox' };
  const rule = turn.policy?.[request.kind as PolicyKind];
  if (rule === 'ask') return undefined;
  return rule ? { allowed: rule === 'allow', by: 'policy' } : { allowed: false, by: 'default' };
}

export async function decideByCallback(
  request: ApprovalRequest,
  ask: TurnOptions['onApproval'],
): Promise<Decision> {
  try {
    return ask
      ? { allowed: (await ask(request)) === true, by: 'callback' }
      : { allowed: false, by: 'default' };
  } catch {
    return { allowed: false, by: 'default' };
  }
}

/** A denial that the caller did not choose is reported, or the agent would seem to have ignored its task. */
export function denialWarning({ name, kind, detail }: ApprovalRequest, { by }: Decision): string | undefined {
  const what = `Denied ${name} (${oneLine(detail, 120)})`;
  if (by === 'sandbox') return `${what}: it would leave the sandbox.`;
  if (by !== 'default') return undefined;
  const remedy = POLICY_KINDS.includes(kind as PolicyKind)
    ? `Use --allow ${kind}`
    : "Use the vendor's settings";
  return `${what}: nothing approved it. ${remedy} to permit it.`;
}
