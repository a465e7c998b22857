import type { AcpDialect, DeniedBy, JsonRpcId, Step } from '../../index.js';
import { JSON_RPC, permissionSchema } from './messages.js';
import type { ToolCalls } from './tool-calls.js';

interface Question {
  rpcId: JsonRpcId;
  toolCallId: string;
  options: { optionId: string; kind: string }[];
}

export interface Permissions {
  /** Takes any request that the agent makes. Left unanswered, it would hang the turn. */
  ask(method: string, params: unknown, id: JsonRpcId): Step;
  answer(id: string, allowed: boolean, deniedBy?: DeniedBy): Step | undefined;
  /** The replies that a cancelled prompt still owes. Later questions get the same, whatever the host answers. */
  withdraw(): unknown[];
}

/** Without an option, the request counts as cancelled. */
const reply = (id: JsonRpcId, optionId?: string): object => ({
  ...JSON_RPC,
  id,
  result: { outcome: optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId } },
});

export function trackPermissions(calls: ToolCalls, dialect: AcpDialect, steers: string[]): Permissions {
  const waiting = new Map<string, Question>();
  let cancelled = false;
  const permissions: Permissions = {
    ask(method, params, rpcId) {
      if (method !== 'session/request_permission') {
        const answer = dialect.request?.(method, params, { takeSteers: () => steers.splice(0) }) ?? {
          error: { code: -32601, message: 'Method not found' },
        };
        return { send: [{ ...JSON_RPC, id: rpcId, ...answer }] };
      }
      const asked = permissionSchema.parse(params);
      if (!asked) {
        const message = 'Declined a permission request that names no tool call.';
        return { send: [reply(rpcId)], events: [{ type: 'warning', message }] };
      }
      const { toolCall, options } = asked;
      const id = String(rpcId);
      waiting.set(id, { rpcId, toolCallId: toolCall.toolCallId, options });
      const { allowed, ...about } = calls.identify(toolCall);
      if (allowed === undefined) return { events: [{ type: 'approval_request', id, ...about }] };
      return permissions.answer(id, allowed, allowed ? undefined : 'policy') ?? {};
    },
    answer(id, allowed, deniedBy) {
      const question = waiting.get(id);
      if (!question) return undefined;
      waiting.delete(id);
      if (cancelled) return { send: [reply(question.rpcId)] };
      // The `always` options are never chosen: agents save them in the operator's settings.
      const chosen = question.options.find(({ kind }) => kind === (allowed ? 'allow_once' : 'reject_once'));
      calls.answered(question.toolCallId, allowed && chosen !== undefined, deniedBy);
      const send = [reply(question.rpcId, chosen?.optionId)];
      if (chosen || !allowed) return { send };
      const message = 'Declined an approved call, since the agent offered no way to allow it just once.';
      return { send, events: [{ type: 'warning', message }] };
    },
    withdraw() {
      cancelled = true;
      const replies = [...waiting.values()].map(({ rpcId }) => reply(rpcId));
      waiting.clear();
      return replies;
    },
  };
  return permissions;
}
