import { oneLine } from '../../base/text/plain.js';
import type { ApprovalRequest, Control, Host, Notice, TurnEvent, TurnRequest } from '../../sdk/index.js';
import { decide } from '../../sdk/kit/rules/rules.js';
import type { TurnOptions } from '../options/types.js';

export type Decision = Omit<Extract<TurnEvent, { type: 'approval' }>, 'type' | 'id'>;

/** What the sandbox and the policy settle. `undefined` leaves it to the caller's callback. */
export function decideByRule(turn: TurnRequest, request: ApprovalRequest, host: Host): Decision | undefined {
  if (turn.sandbox && request.leavesSandbox) return { allowed: false, by: 'sandbox' };
  const rule = decide(turn.policy, request, host);
  if (rule === 'ask' || (rule === 'allow' && request.needsPerson)) return undefined;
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

export function approvalControl(id: string, { allowed, by }: Decision): Control {
  if (allowed) return { type: 'approval', id, allowed };
  return { type: 'approval', id, allowed, deniedBy: by === 'policy' || by === 'sandbox' ? by : 'approval' };
}

/** After one of these, the operator may well have a rule for the call that the vendor did not apply. */
const HIDES_RULES = new Set<Notice['code']>(['settings_ignored', 'rules_ignored', 'workspace_untrusted']);

/** A denial is reported, or the agent would seem to have ignored its task. The policy's are summed up at the end. */
export function denialWarning(
  { name, kind, detail, needsPerson }: ApprovalRequest,
  { allowed, by }: Decision,
  turn: { notices: readonly Notice[]; takesScopedRules: boolean },
): string | undefined {
  const what = `Denied ${name} (${oneLine(detail, 120)})`;
  if (by === 'sandbox') return `${what}: it would leave the sandbox.`;
  if (by === 'callback' && !allowed) return `${what}: the approval was refused.`;
  if (by !== 'default') return undefined;
  if (needsPerson) return `${what}: the vendor's settings ask about it, and nobody approved it.`;
  const ignored = turn.notices.find(({ code }) => HIDES_RULES.has(code));
  if (ignored) return `${what}: nothing approved it, and part of your setup is off (${ignored.code}).`;
  const scoped = { mcp: `mcp:${name}`, read: 'read:<path>' };
  const rules: Record<string, string> = {
    shell: kind,
    edit: kind,
    web: kind,
    ...(turn.takesScopedRules && scoped),
  };
  const remedy = Object.hasOwn(rules, kind) ? `Use --allow ${rules[kind]}` : "Use the vendor's settings";
  return `${what}: nothing approved it. ${remedy} to permit it.`;
}
