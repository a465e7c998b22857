import * as z from 'zod';
import { fields } from '../../adapter-kit/index.js';
import type { Tool, ToolKind, TurnRequest, VendorEvent } from '../../sdk/index.js';

const { listOf, maybe, text } = fields;

export const itemSchema = z.object({
  type: z.string(),
  id: z.string(),
  status: text,
  phase: text,
  text,
  command: text,
  aggregatedOutput: text,
  changes: listOf(z.object({ path: z.string() })),
  query: text,
  tool: text,
});

/** A model's call or its output, as the model API has them. */
export const rawItemSchema = z.object({
  type: z.string(),
  call_id: z.string(),
  name: text,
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
}

/** A call that the sandbox or a rule stops at once leaves no item, so those are made from the raw call and its output. */
export function trackItems({ policy }: TurnRequest): Items {
  const unreported = new Map<string, { name: string; input?: string }>();
  const paths = new Map<string, string[]>();
  return {
    pathsOf: (id) => paths.get(id) ?? [],
    tool(item, ended) {
      const { id, command, query } = item;
      const kind = ITEM_KINDS.get(item.type);
      if (!kind) return [];
      unreported.delete(id);
      const changed = item.changes.map(({ path }) => path);
      if (ended) paths.delete(id);
      else if (kind === 'edit') paths.set(id, changed);
      const tool = { type: 'tool', id, name: item.tool ?? item.type, kind } as const;
      if (!ended)
        return [
          { ...tool, status: 'running', input: kind === 'edit' ? { paths: changed } : { command, query } },
        ];
      const status =
        item.status === 'declined'
          ? 'denied'
          : (item.status ?? 'completed') === 'completed'
            ? 'completed'
            : 'failed';
      return [{ ...tool, status, output: item.aggregatedOutput }];
    },
    raw({ type, call_id: id, name, output = '', ...item }) {
      if (!type.endsWith('_output')) {
        const itemType = CALL_TYPES.get(name ?? '');
        if (itemType) unreported.set(id, { name: itemType, input: item.arguments ?? item.input });
        return [];
      }
      const call = unreported.get(id);
      if (!call) return [];
      unreported.delete(id);
      const kind = ITEM_KINDS.get(call.name) ?? 'other';
      const said = typeof output === 'string' ? output : output.map((piece) => piece.text).join('');
      const ran = /^(?:Process exited with code|Exit code:) (\d+)$/m.exec(said)?.[1];
      const refused = /reject/i.test(said) || (kind === 'shell' && policy?.shell === 'deny');
      const status: Tool['status'] =
        ran === '0' ? 'completed' : ran === undefined && refused ? 'denied' : 'failed';
      return [{ type: 'tool', id, ...call, kind, status, output: said }];
    },
  };
}
