import type {
  AcpDialect,
  AcpPermission,
  AcpToolCall,
  DeniedBy,
  PolicyKind,
  Step,
  Tool,
  ToolKind,
  TurnRequest,
  VendorEvent,
} from '../../index.js';
import { mcpToolName } from './mcp.js';
import type { ToolCallUpdate } from './messages.js';

const KINDS = new Map<string | undefined, ToolKind>([
  ['execute', 'shell'],
  ['edit', 'edit'],
  ['delete', 'edit'],
  ['move', 'edit'],
  ['fetch', 'web'],
  ['read', 'read'],
  ['search', 'read'],
]);

/** Enough to know a late update from a new call, without growing with the turn. */
const ENDED_KEPT = 1000;

interface OpenCall {
  call: AcpToolCall;
  /** The last answer to a permission request about it. */
  allowed?: boolean;
  deniedBy?: DeniedBy;
  announced?: boolean;
  /** The latest command, address or paths that the agent gave for it. */
  target?: string;
}

export interface ToolCalls {
  /** Takes a `tool_call` (`begins`) or a `tool_call_update`. */
  update(update: ToolCallUpdate, begins: boolean): Step;
  /** Whether a call has been reported. An agent may announce a call that it asks about by the question alone. */
  isReported(toolCallId: string): boolean;
  /** What a permission request is about. It may give no more than the call's id. */
  identify(asked: ToolCallUpdate): Pick<Tool, 'name' | 'kind'> & AcpPermission & { detail: string };
  answered(toolCallId: string, allowed: boolean, deniedBy?: DeniedBy): void;
}

export function trackToolCalls({ policy, mcpServers }: TurnRequest, dialect: AcpDialect): ToolCalls {
  const open = new Map<string, OpenCall>();
  const ended = new Set<string>();

  const view = (call: AcpToolCall): Tool => {
    const corrected = dialect.tool?.(call);
    call.name ??= corrected?.name;
    const { toolCallId: id, name, kind, status } = call;
    const ownKind = corrected?.kind ?? KINDS.get(kind) ?? 'other';
    // A built-in tool keeps its kind, so that a server's name cannot bring it under an `mcp` rule.
    const mcpName = name && /^(mcp|other|read)$/.test(ownKind) ? mcpToolName(name, mcpServers) : undefined;
    return {
      id,
      name: mcpName ?? name ?? kind ?? 'tool',
      kind: mcpName ? 'mcp' : ownKind,
      status: corrected?.status ?? (status === 'completed' || status === 'failed' ? status : 'running'),
      ...(corrected?.deniedBy && { deniedBy: corrected.deniedBy }),
    };
  };

  /** The protocol lets an agent choose when to ask, so what it ran is held against the policy. */
  const audit = ({ name, kind, status }: Tool, { call, allowed }: OpenCall): Step => {
    const rule = policy?.[kind as PolicyKind];
    if (status === 'denied' && allowed !== false && rule !== 'deny')
      return { events: [{ type: 'warning', message: `The agent's own rules denied ${name}.` }] };
    if (call.status !== 'completed' || status === 'denied' || allowed) return {};
    if (rule === 'deny' || allowed === false) {
      const message = `The agent ran ${name}, though that was denied.`;
      return { outcome: { error: { code: 'vendor', message } } };
    }
    const message = `The agent ran ${name} without asking: its own rules allow that call.`;
    return rule === 'ask' ? { events: [{ type: 'warning', message }] } : {};
  };

  return {
    update(update, begins) {
      const id = update.toolCallId;
      if (!begins && ended.has(id) && !open.has(id)) return {};
      const entry = open.get(id) ?? { call: { toolCallId: id } };
      const hadInput = entry.announced && entry.call.status !== 'pending';
      entry.call = merge(entry.call, update);
      entry.target = targetOf(update) ?? entry.target;
      const tool = view(entry.call);
      const input = entry.call.rawInput ?? entry.call.title;

      if (tool.status === 'running') {
        // An agent may announce a call before it has the arguments, so leaving `pending` is reported too.
        const news = !entry.announced || (!hadInput && update.rawInput !== undefined);
        open.set(id, { ...entry, announced: true });
        return news ? { events: [{ type: 'tool', ...tool, input }] } : {};
      }
      open.delete(id);
      if (ended.size >= ENDED_KEPT) ended.clear();
      ended.add(id);
      if (entry.allowed === false && entry.call.status === 'failed')
        Object.assign(tool, { status: 'denied', deniedBy: entry.deniedBy });
      const { events = [], outcome } = audit(tool, entry);
      const idle = ![...open.values()].some(({ announced }) => announced);
      const round: VendorEvent[] = idle && !dialect.countsRounds ? [{ type: 'round' }] : [];
      return {
        events: [{ type: 'tool', ...tool, input, output: entry.call.output }, ...events, ...round],
        outcome,
      };
    },
    isReported: (id) => open.get(id)?.announced ?? ended.has(id),
    identify(asked) {
      const { toolCallId } = asked;
      const known = open.get(toolCallId);
      // A request may be about something else than the call's own kind, such as a path outside the workspace.
      const call = merge(known?.call ?? { toolCallId }, asked);
      if (!known) open.set(toolCallId, { call: { toolCallId, kind: asked.kind } });
      const { name, kind } = view(call);
      // A target comes before its title, since an agent may let the model word that.
      const detail = targetOf(asked) || asked.title || known?.target || call.title;
      const own = dialect.permission?.(call);
      return { name, kind, ...own, detail: own?.detail || detail || JSON.stringify(call.rawInput ?? '') };
    },
    answered(toolCallId, allowed, deniedBy) {
      open.set(toolCallId, { call: { toolCallId }, ...open.get(toolCallId), allowed, deniedBy });
    },
  };
}

function targetOf({ rawInput, locations, content }: ToolCallUpdate): string | undefined {
  const { command, url, path, file_path, filePath } = Object(rawInput) as Record<string, unknown>;
  const paths = new Set([...locations, ...content].flatMap((place) => place.path ?? []));
  const located = [...paths].join(', ') || undefined;
  return [command, url, located, path, file_path, filePath].find((value) => typeof value === 'string');
}

/** An update holds only what changed. */
function merge(call: AcpToolCall, update: ToolCallUpdate): AcpToolCall {
  return {
    toolCallId: call.toolCallId,
    name: call.name ?? update.name,
    title: update.title ?? call.title,
    kind: update.kind ?? call.kind,
    status: update.status ?? call.status,
    rawInput: update.rawInput ?? call.rawInput,
    rawOutput: update.rawOutput ?? call.rawOutput,
    output: update.content.flatMap(({ content }) => content?.text ?? []).join('\n') || call.output,
  };
}
