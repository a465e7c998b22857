import * as z from 'zod';
import type { DeniedBy, NoticeCode, Outcome, Step, VendorEvent } from '../sdk/index.js';

const count = z.number().nonnegative();

export const usageSchema = z.object({
  inputTokens: count,
  outputTokens: count,
  cacheReadTokens: count.optional(),
  cacheWriteTokens: count.optional(),
});

/** A member of an open set: any string is valid, whatever the type lists today. */
const open = <Known extends string>(): z.ZodType<Known> => z.string() as z.ZodType as z.ZodType<Known>;

type Event<Type> = Extract<VendorEvent, { type: Type }>;

const context = { usedTokens: count, windowTokens: count };
const call = { id: z.string(), name: z.string(), kind: open<Event<'tool'>['kind']>() };
const tool = {
  ...call,
  status: z.enum(['running', 'completed', 'failed', 'denied']),
  deniedBy: open<DeniedBy>().optional(),
};
export const noticeSchema = z.object({ code: open<NoticeCode>(), message: z.string() });
const session = {
  sessionId: z.string().optional(),
  model: z.string().optional(),
  credentialSource: z.string().optional(),
};
const spend = { usage: usageSchema.optional(), costUsd: count.optional() };
const failure = { code: open<NonNullable<Outcome['error']>['code']>(), message: z.string() };

const vendorEvents = [
  z.object({ type: z.literal('session'), ...session }),
  z.object({ type: z.enum(['text_delta', 'message']), text: z.string() }),
  z.object({
    type: z.literal('tool'),
    ...tool,
    input: z.unknown().optional(),
    output: z.string().optional(),
    subagent: z.string().optional(),
  }),
  z.object({
    type: z.literal('approval_request'),
    ...call,
    detail: z.string(),
    command: z.string().optional(),
    paths: z.array(z.string()).optional(),
    leavesSandbox: z.boolean().optional(),
    needsPerson: z.boolean().optional(),
  }),
  z.object({ type: z.literal('round') }),
  z.object({ type: z.literal('usage'), ...spend, model: z.string().optional() }),
  z.object({ type: z.literal('context'), ...context }),
  z.object({ type: z.literal('compaction'), phase: z.enum(['started', 'completed']) }),
  z.object({ type: z.enum(['retry', 'warning']), message: z.string() }),
  z.object({ type: z.literal('notice'), ...noticeSchema.shape }),
] as const;

/** What a normalizer returns is a plugin's data, and is checked like any other. */
export const stepSchema = z.object({
  events: z.array(z.discriminatedUnion('type', vendorEvents)).optional(),
  send: z.array(z.custom((message) => JSON.stringify(message) !== undefined)).optional(),
  outcome: z
    .object({
      text: z.string().optional(),
      output: z.unknown().optional(),
      error: z.object(failure).optional(),
    })
    .nullish(),
}) satisfies z.ZodType<Step>;

const resultSchema = z.object({
  ok: z.boolean(),
  adapter: z.string(),
  text: z.string(),
  output: z.unknown().optional(),
  ...session,
  ...spend,
  context: z.object(context).optional(),
  tools: z.array(z.object(tool)).optional(),
  warnings: z.array(z.string()),
  notices: z.array(noticeSchema),
  durationMs: count,
  error: z.object({ ...failure, retryable: z.boolean() }).optional(),
});

export const reports = { turn: resultSchema };

export const files = {
  'turn-event': z.discriminatedUnion('type', [
    ...vendorEvents,
    z.object({ type: z.literal('approval'), id: z.string(), allowed: z.boolean(), by: z.string() }),
    resultSchema.extend({ type: z.literal('result') }),
  ]),
};
