import { paths } from '../../adapter-kit/index.js';
import type { Host, PolicyKind, Step, Tool, TurnRequest, VendorEvent } from '../../sdk/index.js';
import { controlResponse } from './input.js';
import { hookInputSchema, type Of } from './messages.js';
import { writableFolders } from './sandbox.js';
import { ANSWER_TOOL, kindOf } from './tools.js';

const { isWithin } = paths;

export interface ToolCalls {
  /** The calls that an assistant message begins, and those that a user message ends. */
  read(message: Of<'assistant' | 'user'>): VendorEvent[];
  ask(message: Of<'control_request'>): Step;
  answer(id: string, allowed: boolean): Step;
  markDenied(toolId: string | undefined): void;
}

interface Question {
  toolId?: string;
  detail: string;
  /** It came from the guard before the call, and not from a permission prompt. */
  byGuard: boolean;
}

const DENIED = 'The operator denied this.';

/** The guard only ever denies, so that the operator's own rules still apply to what it passes. */
function verdict(allowed: boolean, byGuard: boolean): object {
  if (!byGuard) return allowed ? { behavior: 'allow' } : { behavior: 'deny', message: DENIED };
  const denial = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: DENIED,
  };
  return allowed ? {} : { hookSpecificOutput: denial };
}

export function trackToolCalls(request: TurnRequest, host: Host): ToolCalls {
  const open = new Map<string, Tool>();
  const asked = new Map<string, Question>();
  /** What the guard has let through, by call, so that the permission prompt which follows is no second question. */
  const passed = new Map<string | undefined, string>();
  const markDenied = (toolId = ''): void => {
    const tool = open.get(toolId);
    if (tool) tool.status = 'denied';
  };
  const answer = (id: string, allowed: boolean): Step => {
    const { toolId, detail = '', byGuard = false } = asked.get(id) ?? {};
    asked.delete(id);
    if (!allowed) markDenied(toolId);
    else if (byGuard && toolId) passed.set(toolId, detail);
    return { send: [controlResponse(id, { response: verdict(allowed, byGuard) })] };
  };

  return {
    answer,
    markDenied,
    read: ({ message }) =>
      message.content.flatMap((block): VendorEvent[] => {
        const { id, name, content } = block;
        if (block.type === 'tool_use' && id && name && name !== ANSWER_TOOL) {
          const tool: Tool = { id, name, kind: kindOf(name), status: 'running' };
          open.set(id, { ...tool });
          return [{ type: 'tool', ...tool, input: block.input }];
        }
        const tool = block.type === 'tool_result' && open.get(block.tool_use_id ?? '');
        if (!tool) return [];
        open.delete(tool.id);
        passed.delete(tool.id);
        // A denied tool is withheld from the model, and a call to it is reported as an unknown tool.
        const denied = tool.status === 'denied' || request.policy?.[tool.kind as PolicyKind] === 'deny';
        const status = block.is_error ? (denied ? 'denied' : 'failed') : 'completed';
        const output =
          typeof content === 'object' ? content.map(({ text }) => text ?? '').join('\n') : content;
        return [{ type: 'tool', ...tool, status, output }];
      }),
    ask({ request_id: id, request: asking }) {
      const byGuard = asking.subtype === 'hook_callback';
      // Left unanswered, any request would hang the turn.
      if (!byGuard && asking.subtype !== 'can_use_tool')
        return { send: [controlResponse(id, { error: 'Not supported.' })] };
      const call = byGuard ? hookInputSchema.parse(asking.input) : { ...asking, tool_input: asking.input };
      const { tool_name: name = 'unknown', tool_use_id: toolId, tool_input: input = {} } = call;
      const kind = kindOf(name);
      const subject = input.command ?? input.file_path ?? input.notebook_path ?? input.url ?? input.query;
      const detail = typeof subject === 'string' ? subject : JSON.stringify(input);
      asked.set(id, { toolId, detail, byGuard });
      if (passed.get(toolId) === detail) return answer(id, true);
      const staysInside =
        kind === 'edit'
          ? isWritable(subject, request, host)
          : kind === 'shell' || kind === 'web' || kind === 'read';
      const leavesSandbox = request.sandbox && !staysInside;
      if (kind === 'edit' && leavesSandbox === false && !request.policy?.edit) return answer(id, true);
      return { events: [{ type: 'approval_request', id, name, kind, detail, leavesSandbox }] };
    },
  };
}

/** Files through which an edit would later run code outside the sandbox. */
const PROTECTED =
  /\/\.git\/(?:.*\/)?(?:hooks\/|config$)|\/\.git$|\/\.claude\/(?:settings[^/]*|hooks\/.*)$|\/\.mcp\.json$/i;

function isWritable(path: unknown, request: TurnRequest, host: Host): boolean {
  // Claude Code expands `~` and trims, and reads `..` before links; what could mean two places is not inside.
  if (typeof path !== 'string' || /^[\s~]|\s$|(^|\/)\.\.(\/|$)/.test(path)) return false;
  const real = host.realPath(path);
  return isWithin(real, writableFolders(request)) && !PROTECTED.test(real);
}
