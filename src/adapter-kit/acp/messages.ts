import * as z from 'zod';
import { count, flag, listOf, maybe, part, text } from '../fields.js';

export const agentSchema = z.lazy(() =>
  part({
    protocolVersion: count,
    agentCapabilities: part({
      loadSession: flag,
      promptCapabilities: part({ image: flag }),
      sessionCapabilities: part({ resume: part({}) }),
    }),
  }),
);

export const sessionSchema = z.lazy(() =>
  part({
    sessionId: text,
    configOptions: listOf(z.object({ id: z.string(), category: text, currentValue: text })),
    models: part({ currentModelId: text }),
  }),
);

const toolCallSchema = z.lazy(() =>
  z.object({
    toolCallId: z.string(),
    name: text,
    title: text,
    kind: text,
    status: text,
    rawInput: z.unknown().optional(),
    rawOutput: z.unknown().optional(),
    locations: listOf(z.object({ path: z.string() })),
    content: listOf(z.object({ path: text, content: part({ text }) })),
  }),
);

export const updateSchema = z.lazy(() =>
  part({
    sessionId: text,
    update: maybe(
      z.union([
        z.object({
          sessionUpdate: z.enum(['agent_message_chunk', 'agent_thought_chunk']),
          messageId: text,
          content: z.object({ text: z.string() }),
        }),
        toolCallSchema.unwrap().extend({ sessionUpdate: z.enum(['tool_call', 'tool_call_update']) }),
        z.object({
          sessionUpdate: z.literal('usage_update'),
          used: count,
          size: count,
          cost: part({ amount: count, currency: text }),
        }),
      ]),
    ),
  }),
);

export const permissionSchema = z.lazy(() =>
  part({
    toolCall: toolCallSchema,
    options: listOf(z.object({ optionId: z.string(), kind: z.string() })),
  }),
);

export const responseSchema = z.lazy(() =>
  part({
    stopReason: text,
    usage: part({
      inputTokens: z.number().nonnegative(),
      outputTokens: z.number().nonnegative(),
      thoughtTokens: count,
      cachedReadTokens: count,
      cachedWriteTokens: count,
    }),
  }),
);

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
