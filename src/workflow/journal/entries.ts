import * as z from 'zod';
import { blobRefSchema } from '../../base/store/blobs.js';
import type { ChainLink } from '../../base/store/chain-reader.js';
import { digestSchema } from '../../base/store/schemas.js';
import { noticeSchema, usageSchema } from '../../turn/schemas.js';

const text = z.string();

export const spendSchema = z.object({ costUsd: z.number().optional(), usage: usageSchema.optional() });

export const faultSchema = z.object({ code: text, message: text, hint: text.optional() });

export const criterionSchema = z.object({ id: text, statement: text });

export const statusSchema = z.enum(['succeeded', 'failed', 'interrupted', 'waiting']);

export const standingSchema = z
  .enum([...statusSchema.options, 'running', 'abandoned', 'unreadable'])
  .describe('"abandoned" means that its process ended without closing the journal.');

export const modelShape = {
  scriptedModel: z
    .literal(true)
    .optional()
    .describe('The run, or a part of it, was under harn mock: no real model answered.'),
  mockFlags: text.optional().describe('The flags of the harn mock that it last ran under, as shell words.'),
};

export const gitStateSchema = z.object({
  branch: text.optional(),
  commit: text.optional(),
  changed: z.int().describe('How many paths were staged, unstaged or new.'),
  changedPaths: z.array(text).describe('The first 1,000 of them.'),
});

export const citationSchema = z.object({
  binaryVersion: text,
  observedAt: text,
  recordDigest: digestSchema,
  endpoint: text.optional().describe('"custom" when the operator had redirected the vendor.'),
});

const payloadSchema = blobRefSchema.extend({
  json: text.optional().describe('The value as JSON text. When absent, it is in blobs/ under its digest.'),
});

/** What a resume takes over from the leg before it, unless it is given anew. */
const settingsSchema = z.object({
  cwd: text.describe('Relative to the coordination root.'),
  adapter: text,
  args: z.record(text, text),
  concurrency: z.int(),
  maxAgents: z.int(),
  budgetUsd: z.number().optional(),
  budgetTokens: z.int().optional(),
  subscriptionOnly: z.boolean().optional(),
});

const call = z
  .int()
  .describe('Names a call for the whole run. Agents count up from 1, and all other calls down from -1.');

const slotSchema = z.object({
  call,
  key: digestSchema.describe("Of everything that changes the call's behaviour."),
  occurrence: z.int().describe('Counts the calls with this key, from 1.'),
  lane: text.describe('The indexes of the parallel or pipeline items that it was made in, such as "/2/0".'),
});

// A resume ends whatever carries the tag, so only a random one may pass.
const tag = z.uuid();
const processSchema = z.object({ pid: z.int(), startTime: z.number().optional(), tag });

const judged = {
  label: text,
  status: z.enum(['passed', 'failed', 'unknown']),
  acceptanceIds: z.array(text),
};

export const checkFactsSchema = z.object({
  ...judged,
  command: text,
  rev: text.optional(),
  advisory: z.boolean().optional(),
  tree: text.optional().describe('The git tree that was checked. Absent when the check could not run.'),
  exitCode: z.int().optional(),
  timedOut: z.boolean().optional(),
  durationMs: z.number().optional(),
  replayed: z.boolean().optional().describe('Taken from an earlier leg of the run.'),
});

export const questionSchema = z.object({
  number: z
    .int()
    .describe('Counts the questions of a run from 1. Another text or commit gets another number.'),
  label: text,
  showDigest: digestSchema.describe('Of the text to be shown, in UTF-8.'),
  rev: text.optional(),
  commit: text.optional().describe('What rev named when the question was asked.'),
});

export const answerFactsSchema = z.object({
  note: text.optional(),
  by: text.optional().describe('The account that harn ran under. It is no proof of who the person was.'),
  via: z.enum(['terminal', 'command']),
});

const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** One line of `journal.jsonl`, without its time and its link in the chain. */
export const entryBodySchema = z.discriminatedUnion('type', [
  entry('run_started', {
    schemaVersion: z.literal(1),
    runId: text,
    name: text,
    objective: text.optional(),
    acceptance: z.array(criterionSchema),
    script: z.object({ path: text.optional(), digest: digestSchema }),
    settings: settingsSchema,
    scriptedModel: z.literal(true).optional().describe('This leg ran under harn mock.'),
    mockFlags: text.optional().describe('The flags of that harn mock, as shell words.'),
    tag: tag.describe('In the environment of all that this leg starts.'),
    git: gitStateSchema.optional(),
  }),
  entry('stage', { title: text }),
  entry('log', { text }),
  entry('warning', { message: text }),
  entry('adapter_used', {
    adapter: text,
    release: text.optional().describe('The pinned version of its CLI.'),
    claims: z.object({ sessionId: text, cost: text }),
    attestation: citationSchema.optional(),
    rehearsal: citationSchema.optional(),
  }),
  entry('agent_called', {
    ...slotSchema.shape,
    label: text.optional(),
    adapter: text,
    model: text.optional(),
    effort: text.optional(),
  }),
  entry('attempt_started', {
    call,
    process: processSchema,
    logged: z.literal(true).optional().describe('Absent in runs from before harn kept logs.'),
  }),
  entry('attempt_spent', { call, ...spendSchema.shape }),
  entry('attempt_ended', {
    call,
    ...spendSchema.shape,
    durationMs: z.number(),
    log: blobRefSchema.optional().describe('Of the file logs/<call>-<attempt>.jsonl.'),
    sessionId: text.optional(),
    model: text.optional(),
    notices: z.array(noticeSchema).optional(),
    tools: payloadSchema.optional().describe('The calls of an attempt that answered, if it made any.'),
    result: payloadSchema.optional(),
    error: faultSchema.optional(),
  }),
  entry('agent_failed', {
    call: call.optional().describe('Absent when the call was refused as it was made.'),
    error: faultSchema,
    retryable: z.literal(true).optional(),
    replayed: z.literal(true).optional().describe('It failed in an earlier leg, before an approval.'),
  }),
  entry('worktree', {
    call,
    phase: z.enum(['opening', 'open', 'saved', 'removed', 'kept']),
    repository: text.describe('Relative to the coordination root.'),
    branch: text,
    base: text,
    commit: text.optional(),
    borrowed: z
      .array(z.object({ path: text, digest: digestSchema }))
      .optional()
      .describe("The project's untracked settings that were copied in, and are not the agent's work."),
  }),
  entry('files_before', { call, tree: text.describe('The shared folder, before the first attempt.') }),
  entry('files_changed', { call, result: payloadSchema }),
  entry('item_failed', { lane: text, error: faultSchema }),
  entry('check_called', slotSchema.shape),
  entry('check_started', { call, label: text, process: processSchema }),
  entry('check_ended', {
    call,
    ...checkFactsSchema.shape,
    timeoutMs: z.int().optional(),
    output: payloadSchema.optional(),
    recheck: z.boolean().optional().describe('Run after the script, in place of a replayed outcome.'),
  }),
  entry('evidence', judged),
  entry('approval_called', slotSchema.shape),
  entry('approval_asked', { call, ...questionSchema.shape, show: payloadSchema }),
  entry('approval_answered', { number: z.int(), approved: z.boolean(), ...answerFactsSchema.shape }),
  entry('run_ended', {
    status: statusSchema,
    result: payloadSchema.optional(),
    error: faultSchema.optional(),
    git: gitStateSchema.optional(),
  }),
]);

export type EntryBody = z.infer<typeof entryBodySchema>;

/** One line of a run's journal. Expect new types. */
export type JournalEntry = EntryBody & Omit<ChainLink, 'signature'> & { at: string };

export type EntryOf<Type extends EntryBody['type']> = Extract<JournalEntry, { type: Type }>;

export type Fault = z.infer<typeof faultSchema>;
export type GitState = z.infer<typeof gitStateSchema>;
export type Payload = z.infer<typeof payloadSchema>;
export type RunSettings = z.infer<typeof settingsSchema>;
export type CallSlot = z.infer<typeof slotSchema>;
export type Spend = z.infer<typeof spendSchema>;
