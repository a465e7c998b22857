import * as z from 'zod';
import { digestSchema } from '../base/store/schemas.js';

export const checkpointSchema = z.object({
  schemaVersion: z.literal(1),
  adapter: z.string(),
  storedAt: z.iso.datetime(),
  handedBackAt: z.iso.datetime().optional().describe('When the agent was given it, which happens once.'),
  branch: z.string().optional().describe('Absent on a detached HEAD, and outside git.'),
  commit: z.string().optional().describe('Absent before the first commit, and outside git.'),
  changedPaths: z.array(z.string()).optional().describe('At most the first 1,000. Absent outside git.'),
  changedCount: z.int().optional().describe('How many paths had changed in all.'),
});

const patchSchema = z.object({
  digest: digestSchema.describe(
    'Of the settings once the hooks are taken out. The patch fits only that text.',
  ),
  start: z.int().nonnegative(),
  end: z.int().nonnegative(),
  text: z.string().describe('What the original had between those two offsets.'),
});

export const undoSchema = z.object({
  schemaVersion: z.literal(1),
  patches: z.record(z.string(), patchSchema).describe('By adapter id.'),
});

const changeSchema = z.object({
  path: z.string().describe('From the root.'),
  action: z.string().describe('Today one of: create, update, remove, unchanged.'),
  subject: z.string().describe('Today one of: config, hooks, launcher, gate-hook.'),
  adapter: z.string().optional().describe('Whose hooks.'),
});

const checkSchema = z.object({
  name: z.string().describe('Such as "git", or "<adapter id>.login".'),
  severity: z.enum(['ok', 'warn', 'fail']),
  detail: z.string(),
  hint: z.string().optional().describe('What to do about it.'),
  notices: z
    .array(z.object({ code: z.string(), message: z.string() }))
    .optional()
    .describe('For "<adapter id>.notices": what a turn in this folder would report.'),
});

export const reports = {
  init: z.object({
    root: z.string(),
    applied: z.boolean().describe('False under --dry-run and --check, which write nothing.'),
    changed: z.boolean().describe('Whether any file was changed, or would be.'),
    changes: z.array(changeSchema),
    notes: z
      .array(z.object({ adapter: z.string(), message: z.string() }))
      .describe('What the operator must still do or know, such as to trust the hooks.'),
    gate: checkSchema.optional().describe('With --gate-hook: what the gate makes of the Commands table.'),
  }),
  hook: z.object({
    outcome: z.string().describe('Today one of: stored, handed_back, skipped.'),
    output: z.string().optional().describe('What the vendor would be given.'),
    note: z.string().optional().describe('Why it was skipped.'),
  }),
  doctor: z.object({ checks: z.array(checkSchema) }),
};

export const files = { checkpoint: checkpointSchema, 'init-undo': undoSchema };

export type Checkpoint = z.infer<typeof checkpointSchema>;
export type Patch = z.infer<typeof patchSchema>;
export type Change = z.infer<typeof changeSchema>;
export type DoctorCheck = z.infer<typeof checkSchema>;
export type InitReport = z.infer<typeof reports.init>;
export type HookReport = z.infer<typeof reports.hook>;
