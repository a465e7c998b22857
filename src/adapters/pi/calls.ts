import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { DeniedBy, Host, Step, Tool, TurnRequest, VendorEvent } from '../../sdk/index.js';
import { fields, rules } from '../../sdk/kit/index.js';
import { ANSWER_TOOL, GATE } from './extension.js';
import { type Dialog, type PiRecord, textOf } from './messages.js';
import { type Call, describeCall } from './tools.js';

const gatedSchema = fields.maybe(
  z.object({ toolCallId: z.string(), toolName: z.string(), input: z.unknown() }),
);

/** What pi says of a call that it could not start. Any other call that did not run was blocked by an extension. */
const NOT_STARTED = /^(Tool \S+ not found|Validation failed|Operation aborted|Tool call .* was not executed)/;

/** A turn's tool calls, and the questions about them. */
export interface Calls {
  read(record: PiRecord): VendorEvent[];
  /** Takes an extension's yes-or-no question. */
  ask(id: string, dialog: Dialog): Step;
  answer(id: string, allowed: boolean, deniedBy?: DeniedBy): Step | undefined;
  /** The structured answer, once the model has given it. */
  output(): unknown;
}

const reply = (id: string, confirmed: boolean): Step => ({
  send: [{ type: 'extension_ui_response', id, confirmed }],
});

export function trackCalls(request: TurnRequest, host: Host): Calls {
  const open = new Map<string, { call: Call; input: unknown; deniedBy?: DeniedBy }>();
  /** The call that each unanswered question is about. */
  const questions = new Map<string, string | undefined>();
  let output: unknown;
  const isAnswer = (toolName: string): boolean => toolName === ANSWER_TOOL && request.schema !== undefined;

  // pi runs whatever no rule covers. So a rule that allows part of a kind means something only if the rest is asked about.
  const isRuled = (call: Call): boolean =>
    rules.decide(request.policy, call, host) !== undefined ||
    rules.list(request.policy, host).some(({ kind, decision }) => kind === call.kind && decision === 'allow');

  const raise = (id: string, call: Call, toolCallId?: string): Step => {
    questions.set(id, toolCallId);
    return { events: [{ type: 'approval_request', id, ...call }] };
  };

  return {
    read({ type, toolCallId: id, toolName = 'tool', args, result, isError, durationMs }) {
      if (!id || (type !== 'tool_execution_start' && type !== 'tool_execution_end')) return [];
      if (isAnswer(toolName)) {
        if (result && !isError) output = result.details;
        return [];
      }
      const entry = open.get(id) ?? { call: describeCall(toolName, args, request, host), input: args };
      const tool = {
        type: 'tool',
        id,
        name: entry.call.name,
        kind: entry.call.kind,
        input: entry.input,
      } as const;
      if (type === 'tool_execution_start') {
        open.set(id, entry);
        return [{ ...tool, status: 'running' }];
      }
      open.delete(id);
      const said = textOf(result?.content);
      const isBlocked = isError && durationMs === undefined && !NOT_STARTED.test(said);
      const end: Pick<Tool, 'status' | 'deniedBy'> = isBlocked
        ? { status: 'denied', deniedBy: entry.deniedBy ?? 'hook' }
        : { status: isError ? 'failed' : 'completed' };
      return [{ ...tool, ...end, output: said }];
    },
    ask(id, { title, message = '' }) {
      if (title !== GATE) {
        // pi checks one call at a time, right after it has announced it.
        const [toolCallId, entry] = [...open].at(-1) ?? [];
        const detail = [title, message, entry?.call.detail].filter(Boolean).join(' ');
        const call: Call = { name: 'extension', kind: 'other', ...entry?.call, detail, needsPerson: true };
        return raise(id, call, toolCallId);
      }
      const gated = gatedSchema.parse(parse(message));
      if (!gated) return reply(id, false);
      const call = describeCall(gated.toolName, gated.input, request, host);
      return isRuled(call) && !isAnswer(gated.toolName) ? raise(id, call, gated.toolCallId) : reply(id, true);
    },
    answer(id, allowed, deniedBy) {
      const entry = open.get(questions.get(id) ?? '');
      if (!questions.delete(id)) return undefined;
      if (entry && !allowed) entry.deniedBy = deniedBy ?? 'approval';
      return reply(id, allowed);
    },
    output: () => output,
  };
}
