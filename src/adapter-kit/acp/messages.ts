import * as z from 'zod';
import { count, flag, listOf, maybe, objectOf, text } from '../fields.js';

export const agentSchema = objectOf({
  protocolVersion: count,
  agentCapabilities: objectOf({
    loadSession: flag,
    promptCapabilities: objectOf({ image: flag }),
    sessionCapabilities: objectOf({ resume: objectOf({}) }),
  }),
});

export const sessionSchema = objectOf({
  sessionId: text,
  configOptions: listOf(z.object({ id: z.string(), category: text, currentValue: text })),
  models: objectOf({ currentModelId: text }),
});

const toolCallSchema = z.object({
  toolCallId: z.string(),
  name: text,
  title: text,
  kind: text,
  status: text,
  rawInput: z.unknown().optional(),
  rawOutput: z.unknown().optional(),
  locations: listOf(z.object({ path: z.string() })),
  content: listOf(z.object({ path: text, content: objectOf({ text }) })),
});

export const updateSchema = objectOf({
  sessionId: text,
  update: maybe(
    z.union([
      z.object({
        sessionUpdate: z.enum(['agent_message_chunk', 'agent_thought_chunk']),
        messageId: text,
        content: z.object({ text: z.string() }),
      }),
      toolCallSchema.extend({ sessionUpdate: z.enum(['tool_call', 'tool_call_update']) }),
      z.object({
        sessionUpdate: z.literal('usage_update'),
        used: count,
        size: count,
        cost: objectOf({ amount: count, currency: text }),
      }),
    ]),
  ),
});

export const permissionSchema = objectOf({
  toolCall: toolCallSchema,
  options: listOf(z.object({ optionId: z.string(), kind: z.string() })),
});

export const responseSchema = objectOf({
  stopReason: text,
  usage: objectOf({
    inputTokens: z.number().nonnegative(),
    outputTokens: z.number().nonnegative(),
    thoughtTokens: count,
    cachedReadTokens: count,
    cachedWriteTokens: count,
  }),
});

type Parsed<Schema extends z.ZodType> = NonNullable<z.infer<Schema>>;

export type SessionState = Parsed<typeof sessionSchema>;
export type ToolCallUpdate = Parsed<typeof toolCallSchema>;
export type Update = NonNullable<Parsed<typeof updateSchema>['update']>;
export type TokenCounts = NonNullable<Parsed<typeof responseSchema>['usage']>;

/** The session update in a JSON-RPC message, if it holds one of a known kind. */
export function updateIn(message: Record<string, unknown>): Update | undefined {
  return message.method === 'session/update' ? updateSchema.parse(message.params)?.update : undefined;
}

export const JSON_RPC = { jsonrpc: '2.0' } as const;
