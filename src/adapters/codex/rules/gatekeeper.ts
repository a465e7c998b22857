import type {
  Control,
  Host,
  JsonRpcClient,
  JsonRpcId,
  Step,
  Tool,
  ToolKind,
  TurnRequest,
  VendorEvent,
} from '../../../sdk/index.js';
import { fields, rules } from '../../../sdk/kit/index.js';
import type { Items } from '../items.js';
import { aspectsOf, type HeldCall, mcpNames, objectionTo, readHeldCall } from './calls.js';
import { GATE, verdict } from './gate.js';

const { objectOf, text } = fields;

const paramsSchema = objectOf({ threadId: text, serverName: text, message: text });

export interface Gatekeeper {
  /** Nothing, for a request that is not the gate's. */
  ask(method: string, params: unknown, id: JsonRpcId): Step | undefined;
  answer(approval: Extract<Control, { type: 'approval' }>): Step | undefined;
  /** Whether somebody approved this call at the gate, and so need not be asked again. Leave to read is no leave to run. */
  wasApproved(callId: string, kind: ToolKind): boolean;
}

interface Asked {
  rpcId: JsonRpcId;
  tool: Omit<Tool, 'status'>;
  input: unknown;
  threadId?: string;
  /** The kind of the question, which for a command may be `read` or `edit`. */
  about: ToolKind;
}

/** Answers for the calls that wait at the gate. One that is turned away leaves no item, so it is reported here. */
export function keepGate(
  rpc: JsonRpcClient,
  request: TurnRequest,
  host: Host,
  items: Items,
  creditTo: (threadId: string | undefined, events: VendorEvent[]) => VendorEvent[],
): Gatekeeper {
  const asked = new Map<string, Asked>();
  const approved = new Map<string, ToolKind>();
  const namesServers = rules.list(request.policy, host).some(({ kind }) => kind === 'mcp' || kind === 'all');
  const reply = (id: JsonRpcId, passes: boolean): Step => ({ send: [{ id, result: verdict(passes) }] });

  const judge = (call: HeldCall, rpcId: JsonRpcId, threadId?: string, mcpTools: string[] = []): Step => {
    const aspects = aspectsOf(call, mcpTools, host);
    const question = objectionTo(aspects, request, host);
    if (!question) return reply(rpcId, true);
    const { name, kind } = aspects[0] ?? question;
    asked.set(String(rpcId), {
      rpcId,
      tool: { id: call.id, name, kind },
      input: call.input,
      threadId,
      about: question.kind,
    });
    return { events: [{ type: 'approval_request', id: String(rpcId), ...question }] };
  };

  const turnAway = (rpcId: JsonRpcId, what: string): Step => ({
    ...reply(rpcId, false),
    events: [{ type: 'warning', message: `Denied ${what}: harn cannot tell which rules apply to it.` }],
  });

  return {
    wasApproved: (callId, kind) => approved.get(callId) === kind,
    ask(method, params, rpcId) {
      const { threadId, serverName, message } = paramsSchema.parse(params) ?? {};
      if (method !== 'mcpServer/elicitation/request' || serverName !== GATE) return undefined;
      const call = readHeldCall(message);
      if (!call) return turnAway(rpcId, 'a call');
      if (!namesServers || !call.tool.startsWith('mcp__')) return judge(call, rpcId, threadId);
      const onList = (list: unknown): Step => {
        const names = mcpNames(call.tool, list);
        return names.length > 0 ? judge(call, rpcId, threadId, names) : turnAway(rpcId, call.tool);
      };
      return { send: [rpc.call('mcpServerStatus/list', { threadId, detail: 'toolsAndAuthOnly' }, onList)] };
    },
    answer({ id, allowed, deniedBy = 'approval' }) {
      const held = asked.get(id);
      if (!held) return undefined;
      asked.delete(id);
      const { rpcId, tool, input, about, threadId } = held;
      if (allowed) approved.set(tool.id, about);
      else items.forget(tool.id);
      const events = allowed ? [] : [{ type: 'tool', ...tool, input, status: 'denied', deniedBy } as const];
      return { ...reply(rpcId, allowed), events: creditTo(threadId, events) };
    },
  };
}
