import type { Control, Host, Step, Tool, TurnRequest, VendorEvent } from '../../sdk/index.js';
import type { Of } from './messages.js';
import { type Denial, denialFor, denialIn, ownDenial } from './permissions/denials.js';
import { trackQuestions } from './permissions/questions.js';
import { ANSWER_TOOL, type Call, describeCall } from './tools.js';

export interface ToolCalls {
  /** The calls that an assistant message begins, and those that a user message ends. */
  read(message: Of<'assistant' | 'user'>): VendorEvent[];
  ask(message: Of<'control_request'>): Step;
  answer(approval: Extract<Control, { type: 'approval' }>): Step;
  /** Takes each event, for how the turn began and for denials. */
  system(message: Of<'system'>): void;
}

interface OpenCall {
  vendorName: string;
  input?: Record<string, unknown>;
  call: Call;
  /** Harn's own answer to a question about it. */
  declined?: Denial;
  /** The CLI's word. */
  refused?: Denial;
}

type Block = Of<'user'>['message']['content'][number];

const MAX_DETAIL = 120;

export function trackToolCalls(request: TurnRequest, host: Host): ToolCalls {
  const open = new Map<string | undefined, OpenCall>();
  /** By the call that started each. One in the background outlasts that call. */
  const subagents = new Map<string, string>();
  const questions = trackQuestions(request, host);

  const begin = ({ id, name, input }: Block): VendorEvent[] => {
    if (!id || !name || name === ANSWER_TOOL) return [];
    const call = describeCall(name, input, request);
    open.set(id, { vendorName: name, input, call });
    if (call.kind === 'agent' && typeof input?.description === 'string') subagents.set(id, input.description);
    return [{ type: 'tool', id, name: call.name, kind: call.kind, status: 'running', input }];
  };

  const end = ({ tool_use_id: id, is_error, content }: Block, message: Of<'user'>): VendorEvent[] => {
    const known = open.get(id);
    if (!id || !known) return [];
    open.delete(id);
    questions.forget(id);
    const { vendorName, input, call, declined, refused } = known;
    const output = typeof content === 'object' ? content.map(({ text }) => text ?? '').join('\n') : content;
    const tool: Omit<Tool, 'status'> = { id, name: call.name, kind: call.kind };
    if (!is_error) return [{ type: 'tool', ...tool, status: 'completed', output }];

    const meta = message.tool_result_meta.find((each) => each.id === id);
    const denial =
      declined ??
      ownDenial(call, input, request, host) ??
      refused ??
      denialIn({ vendorName, output: output ?? '', meta }, host);
    if (!denial) return [{ type: 'tool', ...tool, status: 'failed', output }];
    const event: VendorEvent = { type: 'tool', ...tool, status: 'denied', deniedBy: denial.by, output };
    const warning = `Denied ${call.name} (${call.detail.slice(0, MAX_DETAIL)}): ${denial.why}`;
    return denial.why ? [event, { type: 'warning', message: warning }] : [event];
  };

  return {
    ask: questions.ask,
    read(message) {
      const events = message.message.content.flatMap((block) => {
        if (block.type === 'tool_use') return begin(block);
        return block.type === 'tool_result' ? end(block, message) : [];
      });
      const parent = message.parent_tool_use_id;
      const subagent = parent && (subagents.get(parent) ?? parent);
      return events.map((event) => (subagent && event.type === 'tool' ? { ...event, subagent } : event));
    },
    answer({ id, allowed, deniedBy = 'approval' }) {
      const { step, toolId } = questions.answer(id, allowed);
      const known = open.get(toolId);
      if (known && !allowed) known.declined = { by: deniedBy };
      return step;
    },
    system(event) {
      const { subtype, tool_use_id: id, decision_reason_type: reason, message } = event;
      if (subtype === 'init') questions.begin(event);
      const known = subtype === 'permission_denied' && open.get(id);
      if (known) known.refused = denialFor(reason, message);
    },
  };
}
