import * as z from 'zod';
import { count, flag, listOf, maybe, objectOf, text } from '../fields.js';

export const agentSchema = objectOf({
  protocolVersion: count,
  agentCapabilities: objectOf({
    loadSession: flag,
    promptCapabilities: objectOf({ image: flag }),
    mcpCapabilities: objectOf({ http: flag }),
    sessionCapabilities: objectOf({ resume: objectOf({}), list: objectOf({}), fork: objectOf({}) }),
  }),
});

const configOptionSchema = z.object({ id: z.string(), category: text, currentValue: text });

export const sessionSchema = objectOf({
  sessionId: text,
  configOptions: listOf(configOptionSchema),
  models: objectOf({ currentModelId: text }),
});

const listedSessionSchema = z.object({ sessionId: z.string(), cwd: text, updatedAt: text });

export const listingSchema = objectOf({ sessions: listOf(listedSessionSchema), nextCursor: text });

/** A block of any type, as the text that stands for it. One that has none, such as an image, is named by its type. */
const contentSchema = z
  .object({ type: text, text, uri: text, name: text, resource: objectOf({ text, uri: text }) })
  .transform(({ type, text, uri, name, resource }) => {
    const link = type === 'resource_link' && uri ? `[${name ?? uri}](${uri})` : undefined;
    const words = text ?? link ?? resource?.text ?? resource?.uri;
    return words === undefined ? { text: '', leftOut: type ?? 'unknown' } : { text: words };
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
        content: contentSchema,
      }),
      toolCallSchema.extend({ sessionUpdate: z.enum(['tool_call', 'tool_call_update']) }),
      z.object({
        sessionUpdate: z.literal('usage_update'),
        used: count,
        size: count,
        cost: objectOf({ amount: count, currency: text }),
      }),
      z.object({
        sessionUpdate: z.literal('config_option_update'),
        configOptions: listOf(configOptionSchema),
      }),
      z.object({ sessionUpdate: z.literal('notice'), severity: text, title: z.string(), description: text }),
      z.object({ sessionUpdate: z.literal('compaction_update'), status: text, error: text }),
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

export type AgentCapabilities = NonNullable<Parsed<typeof agentSchema>['agentCapabilities']>;
export type ConfigOption = Parsed<typeof configOptionSchema>;
export type ListedSession = Parsed<typeof listedSessionSchema>;
export type SessionState = Parsed<typeof sessionSchema>;
export type ToolCallUpdate = Parsed<typeof toolCallSchema>;
export type Update = NonNullable<Parsed<typeof updateSchema>['update']>;
export type TokenCounts = NonNullable<Parsed<typeof responseSchema>['usage']>;

/** The session update in a JSON-RPC message, if it holds one of a known kind. */
export function updateIn(message: Record<string, unknown>): Update | undefined {
  return message.method === 'session/update' ? updateSchema.parse(message.params)?.update : undefined;
}

export const JSON_RPC = { jsonrpc: '2.0' } as const;
