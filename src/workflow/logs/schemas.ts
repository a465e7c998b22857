import * as z from 'zod';
import { faultSchema, spendSchema } from '../journal/entries.js';

const text = z.string();

const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({
    type: z.literal(type),
    seq: z
      .int()
      .describe('Counts the entries of one attempt, from 1. A gap has that of the last one left out.'),
    at: text,
    ...shape,
    leftOut: z.int().optional().describe('How many characters were cut from the middle of its texts.'),
  });

/** One line of an attempt's log. */
const logEntrySchema = z.discriminatedUnion('type', [
  entry('prompt', { text, instructions: text.optional(), systemPrompt: text.optional() }),
  entry('message', { text, partial: z.literal(true).optional().describe('The turn ended in mid-message.') }),
  entry('tool', {
    id: text,
    name: text,
    kind: text,
    status: text.describe('"running" when the call is made; then "completed", "failed" or "denied".'),
    deniedBy: text.optional(),
    input: z.unknown().optional().describe('As the vendor gave it or, when it had to be cut, as JSON text.'),
    output: text.optional(),
    subagent: text.optional().describe("The one that made the call. Absent for the agent's own."),
  }),
  entry('approval_request', { id: text, name: text, detail: text }),
  entry('approval', { id: text, allowed: z.boolean(), by: text }),
  entry('notice', { code: text, message: text }),
  entry('warning', { message: text }),
  entry('retry', { message: text }),
  entry('compaction', { phase: text }),
  entry('gap', { entries: z.int(), bytes: z.int() }),
  entry('result', { durationMs: z.number(), ...spendSchema.shape, error: faultSchema.optional() }),
]);

const attemptSchema = z.object({
  attempt: z.int().describe('From 1, over all legs of the run.'),
  startedAt: text,
  endedAt: text.optional(),
  log: z
    .enum(['intact', 'unsealed', 'changed', 'missing', 'none'])
    .describe(
      '"unsealed" has no digest, since the attempt is running or was cut off. "none" is an attempt from before harn kept logs.',
    ),
  entries: z.array(logEntrySchema).optional().describe('Absent after --follow, which has printed them.'),
});

const agentSchema = z.object({
  call: z.int(),
  label: text.optional(),
  adapter: text,
  status: text,
  error: faultSchema.optional(),
  attempts: z.array(attemptSchema),
});

const runLogsSchema = z.object({ runId: text, status: text, agents: z.array(agentSchema) });

export type RunLogs = z.infer<typeof runLogsSchema>;
export type LogEntry = z.infer<typeof logEntrySchema>;
export type AttemptLog = z.infer<typeof attemptSchema>;
export type AgentLogs = z.infer<typeof agentSchema>;

type Unstamped<Entry> = Entry extends unknown ? Omit<Entry, 'seq' | 'at'> : never;
export type LogBody = Unstamped<LogEntry>;

export const reports = {
  'workflow-logs': runLogsSchema,
  'workflow-log-entry': z.object({ call: z.int(), attempt: z.int(), entry: logEntrySchema }),
};

export const files = { 'workflow-log': logEntrySchema };
