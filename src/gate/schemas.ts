import * as z from 'zod';
import { blobRefSchema } from '../base/store/blobs.js';
import { chainLinkSchema } from '../base/store/chain-reader.js';
import { digestSchema, signatureSchema } from '../base/store/schemas.js';

const blockerSchema = z.object({
  code: z
    .string()
    .describe(
      'Such as check_failed, unbound_slot, unread_row, empty_paste, open_critical, uncommitted_changes, changed_meanwhile or interrupted.',
    ),
  message: z.string(),
  file: z.string().optional().describe('The file that it was found in.'),
  line: z.int().optional(),
});

const checkSchema = z.object({
  slot: z.string(),
  context: z.string().optional().describe('The sub-table that binds it, as in "Commands (web)".'),
  command: z.string(),
  exitCode: z.int().nullable().describe('Null when the command did not exit by itself.'),
  endedBy: z
    .string()
    .optional()
    .describe("Why not: timeout, output_limit, interrupted, not_started or a signal's name."),
  leftProcesses: z.boolean().optional().describe('It left processes running, and harn ended them.'),
  durationMs: z.number(),
});

const fileSchema = z.object({ path: z.string(), digest: digestSchema });

const subject = {
  revision: z.string().describe('The commit that was checked.'),
  base: z.string().describe('The commit whose Commands table was used.'),
  table: fileSchema.describe('The file that holds that table, from the top level.'),
  tasks: z.array(fileSchema),
};

const verdict = {
  passed: z.boolean(),
  blockers: z.array(blockerSchema),
  selfAttested: z.array(z.string()).describe('Requirements that no command checked.'),
  warnings: z.array(z.string()),
};

const link = { ...chainLinkSchema.shape, signature: signatureSchema };

const startSchema = z.object({
  type: z.literal('start'),
  schemaVersion: z.literal(1),
  startedAt: z.string(),
  ...subject,
});

const outputSchema = blobRefSchema
  .extend({
    text: z.string().optional().describe('Absent when the output is a file in blobs/, named for its digest.'),
  })
  .describe('Standard output and standard error, as one stream.');

const checkEntrySchema = checkSchema.extend({ type: z.literal('check'), output: outputSchema });

const verdictEntrySchema = z.object({ type: z.literal('verdict'), finishedAt: z.string(), ...verdict });

export const traceEntrySchema = z.discriminatedUnion('type', [
  startSchema.extend(link),
  checkEntrySchema.extend(link),
  verdictEntrySchema.extend(link),
]);

const gateSchema = z.object({
  ...verdict,
  ...subject,
  checks: z.array(
    checkSchema.extend({ outputTail: z.string().optional().describe("The end of a failed check's output.") }),
  ),
  notRun: z.array(z.string()).describe('Rows that hold a command, and that nothing required.'),
  tracePath: z.string(),
  traceDigest: digestSchema,
  promotion: z
    .object({ from: z.string(), to: z.string() })
    .optional()
    .describe("From a promote that passed: the task's status before and after."),
});

const verificationSchema = z.object({
  valid: z
    .boolean()
    .describe(
      'Whether the trace is whole and sealed by the trusted key. A blocked run has a valid trace too.',
    ),
  tracePath: z.string(),
  problem: z
    .object({
      code: z.string().describe('Such as tampered, truncated or foreign_key.'),
      message: z.string(),
      line: z.int().describe('The first line of the trace that cannot be trusted.'),
    })
    .optional(),
  traceDigest: digestSchema
    .optional()
    .describe('This and the fields below are given for a valid trace only.'),
  keyId: z.string().optional(),
  passed: z.boolean().optional().describe("The gate's verdict."),
  revision: z.string().optional(),
  base: z.string().optional(),
});

export const reports = {
  gate: gateSchema,
  'gate-push': z.object({
    passed: z.boolean(),
    branches: z.array(gateSchema.extend({ branch: z.string().describe('Its name on the remote.') })),
  }),
  'gate-verification': verificationSchema,
  'gate-trace': verificationSchema.extend({
    entries: z
      .array(traceEntrySchema)
      .describe('Those that can be read. Unless `valid`, nobody vouches for them.'),
  }),
};

export const files = { 'gate-trace-entry': traceEntrySchema };

export type Blocker = z.infer<typeof blockerSchema>;
export type GateCheck = z.infer<typeof checkSchema>;
export type Output = z.infer<typeof outputSchema>;
export type TraceBody = z.infer<typeof startSchema | typeof checkEntrySchema | typeof verdictEntrySchema>;
export type TraceEntry = z.infer<typeof traceEntrySchema>;
export type GateReport = z.infer<typeof gateSchema>;
export type PushReport = z.infer<(typeof reports)['gate-push']>;
export type Verification = z.infer<typeof verificationSchema>;
export type TraceReport = z.infer<(typeof reports)['gate-trace']>;
