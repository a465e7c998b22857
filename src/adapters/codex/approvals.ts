import * as z from 'zod';
import { fields } from '../../adapter-kit/index.js';
import type { JsonRpcId, Step, TurnRequest } from '../../sdk/index.js';
import type { Items } from './items.js';

const { text } = fields;

const paramsSchema = z.object({ itemId: text, command: text, reason: text }).catch({});

export interface Approvals {
  ask(method: string, params: unknown, id: JsonRpcId): Step;
  answer(id: string, allowed: boolean): Step | undefined;
}

/** Handles the requests that Codex makes of its client. Left unanswered, any of them would hang the turn. */
export function trackApprovals(request: TurnRequest, items: Items): Approvals {
  const asked = new Map<string, JsonRpcId>();
  return {
    ask(method, params, rpcId) {
      const name = /^item\/(commandExecution|fileChange)\/requestApproval$/.exec(method)?.[1];
      if (!name) {
        return {
          send: [{ id: rpcId, error: { code: -32601, message: 'Not supported.' } }],
          events: [{ type: 'warning', message: `Declined Codex's request ${method}.` }],
        };
      }
      const { itemId = '', command, reason = '' } = paramsSchema.parse(params);
      const id = String(rpcId);
      asked.set(id, rpcId);
      const kind = name === 'fileChange' ? 'edit' : 'shell';
      const detail = command ?? (items.pathsOf(itemId).join(', ') || reason);
      // Whatever is approved may run unconfined.
      return {
        events: [
          { type: 'approval_request', id, name, kind, detail, leavesSandbox: request.sandbox && true },
        ],
      };
    },
    answer(id, allowed) {
      const rpcId = asked.get(id);
      asked.delete(id);
      return rpcId === undefined
        ? undefined
        : { send: [{ id: rpcId, result: { decision: allowed ? 'accept' : 'decline' } }] };
    },
  };
}
