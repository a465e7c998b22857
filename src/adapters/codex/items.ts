import * as z from 'zod';
import type { DeniedBy, ToolKind, TurnRequest, VendorEvent } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';
import { denierIn, reasonIn } from './guards/denials.js';

const { listOf, maybe, objectOf, text } = fields;

export const itemSchema = z.object({
  type: z.string(),
  id: z.string(),
  status: text,
  phase: text,
  text,
  command: text,
  aggregatedOutput: text,
  changes: listOf(
    z.object({ path: z.string(), kind: objectOf({ type: text, move_path: text }), diff: text }),
  ),
  arguments: z.unknown().optional(),
  prompt: text,
  result: objectOf({ content: listOf(z.object({ text: z.string() })) }),
  query: text,
  tool: text,
  server: text,
  error: objectOf({ message: text }),
});

/** A model's call or its output, as the model API has them. */
export const rawItemSchema = z.object({
  type: z.string(),
  call_id: z.string(),
  name: text,
  namespace: text,
  arguments: text,
  input: text,
  output: maybe(z.union([z.string(), z.array(z.object({ text }))])),
});

const ITEM_KINDS = new Map<string, ToolKind>([
  ['commandExecution', 'shell'],
  ['fileChange', 'edit'],
  ['webSearch', 'web'],
  ['imageView', 'read'],
  ['mcpToolCall', 'mcp'],
  ['collabAgentToolCall', 'agent'],
  ['dynamicToolCall', 'other'],
  ['imageGeneration', 'other'],
]);

const CALL_TYPES = new Map([
  ['exec_command', 'commandExecution'],
  ['apply_patch', 'fileChange'],
]);

export interface Items {
  /** Nothing, for an item that is no tool call. */
  tool(item: z.infer<typeof itemSchema>, ended: boolean): VendorEvent[];
  raw(item: z.infer<typeof rawItemSchema>): VendorEvent[];
  /** The paths of a running edit, which its approval request does not repeat. */
  pathsOf(id: string): string[];
  /** The running call of an MCP tool that nobody has asked about yet. Its approval request names no item. */
  claimMcpCall(name: string): string | undefined;
  /** The host declined the call, and gives the warning if one is due. */
  decline(id: string, by: DeniedBy): void;
  /** The call is reported elsewhere. */
  forget(id: string): void;
}

type Call = { id: string; name: string; kind: ToolKind; input?: string; output?: string };

/** For a file that is added or deleted, Codex gives the content in place of a diff. */
function diffOf({ path, kind, diff = '' }: z.infer<typeof itemSchema>['changes'][number]): string {
  const sign = kind?.type === 'add' ? '+' : kind?.type === 'delete' ? '-' : '';
  const [from, to] = [
    sign === '+' ? '/dev/null' : path,
    sign === '-' ? '/dev/null' : (kind?.move_path ?? path),
  ];
  const lines = diff === '' ? [] : diff.replace(/\n$/, '').split('\n');
  return [`--- ${from}`, `+++ ${to}`, ...lines.map((line) => sign + line), ''].join('\n');
}

function denial(call: Call, deniedBy: DeniedBy | undefined, reason = 'Codex declined it.'): VendorEvent[] {
  return [
    { type: 'tool', ...call, status: 'denied', deniedBy },
    { type: 'warning', message: `Denied ${call.name}: ${reasonIn(reason)}` },
  ];
}

/** A call that the sandbox or a rule stops at once leaves no item, so those are made from the raw call and its output. */
export function trackItems({ policy }: TurnRequest): Items {
  const unreported = new Map<string, Call>();
  const reported = new Set<string>();
  const mcpCalls = new Map<string, string>();
  const declined = new Map<string, DeniedBy>();
  const paths = new Map<string, string[]>();
  return {
    pathsOf: (id) => paths.get(id) ?? [],
    claimMcpCall(name) {
      const id = [...mcpCalls].find(([, running]) => running === name)?.[0];
      if (id) mcpCalls.delete(id);
      return id;
    },
    decline: (id, by) => void declined.set(id, by),
    forget: (id) => void reported.add(id),
    tool(item, ended) {
      const { id, command, query, prompt, changes } = item;
      const kind = ITEM_KINDS.get(item.type);
      if (!kind) return [];
      reported.add(id);
      const changed = item.changes.flatMap(({ path, kind }) =>
        kind?.move_path ? [path, kind.move_path] : path,
      );
      if (ended) paths.delete(id);
      else if (kind === 'edit') paths.set(id, changed);
      const name = kind === 'mcp' ? `${item.server}/${item.tool}` : (item.tool ?? item.type);
      if (ended) mcpCalls.delete(id);
      else if (kind === 'mcp') mcpCalls.set(id, name);
      const tool = { type: 'tool', id, name, kind } as const;
      if (!ended) {
        const input =
          kind === 'edit'
            ? { paths: changed, diff: changes.map(diffOf).join('') }
            : (item.arguments ?? { command, query, prompt });
        return [{ ...tool, status: 'running', input }];
      }
      const output = item.aggregatedOutput ?? item.error?.message;
      const byHost = declined.get(id);
      declined.delete(id);
      if (byHost) return [{ ...tool, status: 'denied', deniedBy: byHost, output }];
      // A refused MCP call is `failed`, like one that ran.
      const deniedBy = kind === 'mcp' || item.status === 'declined' ? denierIn(output ?? '') : undefined;
      if (deniedBy || item.status === 'declined') return denial({ id, name, kind, output }, deniedBy, output);
      const status = (item.status ?? 'completed') === 'completed' ? 'completed' : 'failed';
      return [{ ...tool, status, output: output ?? item.result?.content.map(({ text }) => text).join('\n') }];
    },
    raw({ type, call_id: id, name = '', namespace = '', output = '', ...item }) {
      if (!type.endsWith('_output')) {
        const server = /^mcp__(.+)/.exec(namespace)?.[1];
        const itemType = server ? 'mcpToolCall' : CALL_TYPES.get(name);
        const kind = ITEM_KINDS.get(itemType ?? '');
        const input = item.arguments ?? item.input;
        if (itemType && kind)
          unreported.set(id, { id, name: server ? `${server}/${name}` : itemType, kind, input });
        return [];
      }
      const begun = unreported.get(id);
      unreported.delete(id);
      if (!begun || reported.has(id)) return [];
      reported.add(id);
      const said = typeof output === 'string' ? output : output.map((piece) => piece.text).join('');
      const call = { ...begun, output: said };
      const ran = /^(?:Process exited with code|Exit code:) (\d+)$/m.exec(said)?.[1];
      if (ran !== undefined) return [{ type: 'tool', ...call, status: ran === '0' ? 'completed' : 'failed' }];
      const byHost = call.kind === 'shell' && policy?.shell === 'deny' ? 'policy' : declined.get(id);
      if (byHost) return [{ type: 'tool', ...call, status: 'denied', deniedBy: byHost }];
      const deniedBy = denierIn(said);
      if (deniedBy || /reject/i.test(said)) return denial(call, deniedBy, said);
      return [{ type: 'tool', ...call, status: 'failed' }];
    },
  };
}
