import type { AcpDialect, AcpReading, PolicyKind, ToolKind, TurnRequest } from '../../sdk/index.js';
import { fields } from '../../sdk/kit/index.js';
import { SUBAGENT_TOOL, TOOLS } from './tools.js';

const { count, listOf, objectOf, text } = fields;

const metaSchema = objectOf({
  toolName: text,
  contextCompression: objectOf({ phase: text }),
  usage: objectOf({ inputTokens: count, outputTokens: count, cachedReadTokens: count }),
});
const inputSchema = objectOf({ command: text, file_path: text, notebook_path: text });
const paramsSchema = objectOf({
  update: objectOf({ toolCallId: text, _meta: metaSchema }),
  toolCall: objectOf({ toolCallId: text, _meta: metaSchema }),
  options: listOf(objectOf({ optionId: text })),
});

const DRAIN = 'craft/drainMidTurnQueue';

const DENIED = /^(This "\S+" invocation was denied by permission rules|Tool "\S+" is disabled)\./;

const HOOK_BLOCKED = /^\u2717 \*\*PreToolUse blocked\*\*: \S+ - (.*)$/s;

const PHASES = new Map<string | undefined, 'started' | 'completed'>([
  ['progress', 'started'],
  ['done', 'completed'],
]);

/** Qwen Code tells of a compaction of its own only afterwards, and in the model's voice. */
const AUTO_COMPACTED =
  /^IMPORTANT: This conversation .* A compressed context will be sent for future messages/;

const compaction = (phase: 'started' | 'completed' | undefined): AcpReading => ({
  skip: true,
  events: phase ? [{ type: 'compaction', phase }] : [],
});

/** With `asUsed`, the model has subagents, and no question comes of a rule that harn added. */
export function dialect({ policy }: TurnRequest, asUsed = false): AcpDialect {
  /** The calls about which an ask rule asks. */
  const forced = new Set<string>();
  const names = new Map<string, string>();
  let calledTools = false;
  /** What a hook last said when it blocked a call. The call then fails with the same words. */
  let hookReason: string | undefined;
  return {
    // Qwen Code announces the calls of one reply one at a time. After the last, it asks for further input.
    countsRounds: true,
    message(message, update): AcpReading | undefined {
      const params = paramsSchema.parse(message.params);
      const { toolCallId, _meta: meta } = params?.update ?? params?.toolCall ?? {};
      if (toolCallId && meta?.toolName) names.set(toolCallId, meta.toolName);
      // Under an ask rule, it offers no way to stop asking.
      const isForced = params?.options?.every((option) =>
        /^(proceed_once|cancel)$/.test(option?.optionId ?? ''),
      );
      if (asUsed && !policy && params?.toolCall && toolCallId && isForced) forced.add(toolCallId);
      if (message.method === DRAIN && calledTools) {
        calledTools = false;
        return { events: [{ type: 'round' }] };
      }
      calledTools ||= toolCallId !== undefined;
      if (update?.sessionUpdate !== 'agent_message_chunk') return undefined;
      if (meta?.contextCompression) return compaction(PHASES.get(meta.contextCompression.phase));
      if (AUTO_COMPACTED.test(update.content.text)) return compaction('completed');
      const blocked = HOOK_BLOCKED.exec(update.content.text);
      if (blocked) {
        hookReason = blocked[1];
        return { skip: true };
      }
      // Each request's tokens come in a chunk with no text. The prompt's response has none.
      const { inputTokens, outputTokens = 0, cachedReadTokens: cacheReadTokens } = meta?.usage ?? {};
      if (inputTokens === undefined) return undefined;
      return {
        extraUsage: {
          inputTokens: Math.max(0, inputTokens - (cacheReadTokens ?? 0)),
          outputTokens,
          cacheReadTokens,
        },
      };
    },
    request: (method, _params, turn) =>
      method === DRAIN ? { result: { messages: turn.takeSteers() } } : undefined,
    permission({ toolCallId, rawInput }) {
      const { command, file_path, notebook_path } = inputSchema.parse(rawInput) ?? {};
      const path = file_path ?? notebook_path;
      return {
        command,
        paths: path === undefined ? undefined : [path],
        ...(forced.has(toolCallId) && { needsPerson: true }),
      };
    },
    model: (given) => given.replace(/^\$runtime\|[\w-]+\||\([\w-]+\)$/g, ''),
    tool({ toolCallId, status, output = '' }) {
      const name = names.get(toolCallId);
      const kind = kindOf(name ?? '');
      const wasRemoved = (kind === 'agent' && !asUsed) || policy?.[kind as PolicyKind] === 'deny';
      const denied = status === 'failed' && (wasRemoved || output === hookReason || DENIED.test(output));
      const deniedBy = denied && output === hookReason ? 'hook' : undefined;
      return { name, kind, status: denied ? 'denied' : undefined, deniedBy };
    },
  };
}

function kindOf(name: string): ToolKind | undefined {
  if (name.startsWith('mcp__')) return 'mcp';
  if (name === SUBAGENT_TOOL) return 'agent';
  return (['shell', 'edit', 'web'] as const).find((kind) => TOOLS[kind].includes(name));
}
