import type { DeniedBy, Host, TurnRequest } from '../../../sdk/index.js';
import { rules } from '../../../sdk/kit/index.js';
import type { Of } from '../messages.js';
import { UNCONFINED_TOOLS } from '../sandbox.js';
import { readSettings } from '../settings.js';
import type { Call } from '../tools.js';

/** A call that did not run. */
export interface Denial {
  by?: DeniedBy;
  /** The end of a sentence for the warning. Absent when the caller chose the denial, or the host has reported it. */
  why?: string;
}

const BY_RULE: Denial = { by: 'rule', why: 'a permission rule forbids it.' };

/** From the CLI's `decision_reason_type`. */
export function denialFor(reason: string | undefined, said = ''): Denial {
  if (reason === 'rule' || reason === 'subcommandResults') return BY_RULE;
  if (reason === 'hook') return { by: 'hook', why: `a hook blocked it. ${said}`.trim() };
  if (reason === 'mode') return { by: 'rule', why: "the defaultMode of Claude Code's settings forbids it." };
  return { by: reason ? undefined : 'approval', why: `Claude Code refused it. ${said}`.trim() };
}

/** What a failed call's result shows. Older builds have only their wording. */
export function denialIn(
  {
    vendorName,
    output,
    meta,
  }: { vendorName: string; output: string; meta?: Of<'user'>['tool_result_meta'][number] },
  host: Host,
): Denial | undefined {
  const byHook = /^PreToolUse:\S+ hook (?:blocking )?error:? (.*)/s.exec(output);
  if (meta?.refused_by === 'hook' || byHook) return denialFor('hook', byHook?.[1] ?? output);
  if (meta?.permission_decision?.decision === 'reject')
    return denialFor(meta.permission_decision.reason_type, output);
  if (
    /^(<tool_use_error>.*denied by your permission settings|Permission to use .* has been denied)/.test(
      output,
    )
  )
    return BY_RULE;
  // A tool that is denied as a whole is withheld from the model, and a call to it is reported as an unknown tool.
  if (!output.startsWith('<tool_use_error>Error: No such tool available')) return undefined;
  const covers = (rule: string): boolean =>
    rule === vendorName || vendorName.startsWith(rule.endsWith('*') ? rule.slice(0, -1) : `${rule}__`);
  return readSettings(host).some(({ permissions }) => permissions?.deny.some(covers)) ? BY_RULE : undefined;
}

/** Denials that harn's own flags make, for which the CLI asks nobody. */
export function ownDenial(
  call: Call,
  input: Record<string, unknown> | undefined,
  request: TurnRequest,
  host: Host,
): Denial | undefined {
  if (rules.decide(request.policy, call, host) === 'deny') return { by: 'policy' };
  const isUnconfined = UNCONFINED_TOOLS.includes(call.name) || (call.kind === 'agent' && input?.isolation);
  return request.sandbox && isUnconfined ? { by: 'sandbox', why: 'it would leave the sandbox.' } : undefined;
}
