import type { Host, Step, TurnRequest } from '../../../sdk/index.js';
import { paths, rules } from '../../../sdk/kit/index.js';
import { controlResponse } from '../input.js';
import { hookInputSchema, type Of } from '../messages.js';
import { writableFolders } from '../sandbox.js';
import { ANSWER_TOOL, type Call, describeCall } from '../tools.js';
import { hasAllowlist } from './flags.js';
import { isConfinedSkill, linkedDefinitions } from './skills.js';

const { isWithin } = paths;

/** The CLI asks twice about a call: harn's guard before its own rules, and the permission prompt after them. */
export interface Questions {
  ask(message: Of<'control_request'>): Step;
  /** Also gives the call that the question was about. */
  answer(id: string, allowed: boolean): { step: Step; toolId?: string };
  /** Takes each `init` event. The first tells how things stood before the model acted. */
  begin(init: Of<'system'>): void;
  /** The call has ended. */
  forget(toolId: string): void;
}

interface Question {
  toolId?: string;
  input?: object;
  detail?: string;
  byGuard?: boolean;
}

const DENIED = 'The operator denied this.';

/** The guard only ever denies, so that the operator's own rules still apply to what it passes. */
function reply(id: string, allowed: boolean, { byGuard, input }: Question): Step {
  const denial = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: DENIED,
  };
  const toGuard = allowed ? {} : { hookSpecificOutput: denial };
  // Older builds fail an approved call unless its input comes back (2.1.81).
  const toPrompt = allowed
    ? { behavior: 'allow', updatedInput: input }
    : { behavior: 'deny', message: DENIED };
  return { send: [controlResponse(id, { response: byGuard ? toGuard : toPrompt })] };
}

export function trackQuestions(request: TurnRequest, host: Host): Questions {
  const asked = new Map<string, Question>();
  /** What was approved at the guard, by call, so that the permission prompt which follows is no second question. */
  const approved = new Map<string | undefined, string>();
  let start: Of<'system'> | undefined;

  return {
    begin(init) {
      start ??= init;
    },
    forget: (toolId) => void approved.delete(toolId),
    answer(id, allowed) {
      const question = asked.get(id) ?? {};
      const { toolId, detail = '', byGuard } = question;
      asked.delete(id);
      if (allowed && byGuard && toolId) approved.set(toolId, detail);
      return { step: reply(id, allowed, question), toolId };
    },
    ask({ request_id: id, request: asking }) {
      const byGuard = asking.subtype === 'hook_callback';
      // Left unanswered, any request would hang the turn.
      if (!byGuard && asking.subtype !== 'can_use_tool')
        return { send: [controlResponse(id, { error: 'Not supported.' })] };
      const given = byGuard ? hookInputSchema.parse(asking.input) : { ...asking, tool_input: asking.input };
      const { tool_name: name = 'unknown', tool_use_id: toolId, tool_input: input } = given;
      const call = describeCall(name, input, request);
      const question = { toolId, input, detail: call.detail, byGuard };
      if (name === ANSWER_TOOL || approved.get(toolId) === call.detail) return reply(id, true, question);

      const decision = rules.decide(request.policy, call, host);
      // To leave a plan mode that the model chose only brings back the mode that the turn began in.
      const endsOwnPlan = name === 'ExitPlanMode' && (start?.permissionMode ?? 'plan') !== 'plan';
      // The CLI's reason of the type `other` is that the skill has hooks (2.1.358).
      const isPlainSkill = (): boolean =>
        name === 'Skill' &&
        asking.decision_reason_type !== 'other' &&
        isConfinedSkill(input?.skill, start?.slash_commands.concat(start.skills) ?? [], host);
      const leavesSandbox =
        request.sandbox && !(staysInside(call, byGuard, request, host) || endsOwnPlan || isPlainSkill());
      const needsPerson = (!byGuard && isOperatorsQuestion(asking, call)) || undefined;
      const isOpen = !decision && !hasAllowlist(call.kind, request, host);
      const passes = byGuard
        ? isOpen || decision === 'allow'
        : isOpen && (endsOwnPlan || (request.sandbox && call.kind === 'edit'));
      if (passes && !leavesSandbox && !needsPerson) return reply(id, true, question);

      asked.set(id, question);
      return { events: [{ type: 'approval_request', id, ...call, leavesSandbox, needsPerson }] };
    },
  };
}

/** A rule, a hook, the sandbox or the mode of the operator's asks for a person. Under a sandbox, harn has a rule for edits too. */
function isOperatorsQuestion(asking: Of<'control_request'>['request'], { kind }: Call): boolean {
  const { decision_reason_type: reason, decision_reason_rule_source: source } = asking;
  if (reason === 'rule') return source !== 'flagSettings' || kind !== 'edit';
  return reason === 'hook' || reason === 'sandboxOverride' || (reason === 'mode' && kind === 'edit');
}

/** Files through which an edit would later run code outside the sandbox. */
const PROTECTED =
  /\/\.git\/(?:.*\/)?(?:hooks\/|config$)|\/\.git$|\/\.claude\/(?:settings[^/]*|(?:hooks|skills|commands|agents)\/.*)$|\/\.mcp\.json$/i;

function staysInside(
  { kind, paths = [] }: Call,
  byGuard: boolean,
  request: TurnRequest,
  host: Host,
): boolean {
  // The guard also sees harmless tools. One of an unknown kind that needs permission may well write.
  if (kind !== 'edit') return byGuard || (kind !== 'other' && kind !== 'agent');
  const [path] = paths;
  // Claude Code expands `~` and trims, and reads `..` before links; what could mean two places is not inside.
  if (path === undefined || /^[\s~]|\s$|(^|\/)\.\.(\/|$)/.test(path)) return false;
  const real = host.realPath(path);
  return (
    isWithin(real, writableFolders(request)) &&
    !PROTECTED.test(real) &&
    !isWithin(real, linkedDefinitions(host))
  );
}
