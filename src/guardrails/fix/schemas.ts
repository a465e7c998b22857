import * as z from 'zod';
import { auditResultSchema, reports as ofAudit } from '../audit/schemas.js';
import { causeSchema } from '../schemas.js';

const changeSchema = z.object({
  adapter: z.string(),
  file: z.string(),
  line: z.int().describe('Where it starts in the changed file.'),
  text: z.string(),
  closes: z.array(z.string()).describe('The harms that would stay open without it.'),
  mends: z.string().optional().describe('The failing test that it mends.'),
  keeps: z.string().optional().describe('The everyday work that would ask without it.'),
});

const remainingSchema = z.object({
  id: z.string().describe("What the config's accept takes."),
  adapter: z.string(),
  harm: z.string().optional().describe('Absent for a failure of harn test.'),
  name: z.string().describe("The harm's title, or the test's name."),
  outcome: z.string().optional(),
  cause: causeSchema.optional(),
  reason: z.string().describe('Why the patch does not close it.'),
  remedy: z.string().describe('The nearest thing that would.'),
});

const notes = z.array(z.object({ adapter: z.string(), text: z.string() }));

const fixSchema = z.object({
  generatedAt: z.iso.datetime(),
  ok: z.boolean().describe('Whether nothing is left open after the patch.'),
  patch: z
    .string()
    .describe("For git apply, with paths from the repository's top. Empty if there is nothing to do."),
  written: z.boolean().describe('Whether --write applied it.'),
  changes: z.array(changeSchema),
  before: z.array(auditResultSchema),
  after: z.array(auditResultSchema),
  remaining: z.array(remainingSchema),
  costs: notes.describe('What else will now ask or fail.'),
  requires: notes.describe('What a teammate must have or trust for the patch to hold.'),
  ...ofAudit.audit.pick({ everyday: true, notices: true, untried: true, assumed: true, durationMs: true })
    .shape,
});

export type FixChange = z.infer<typeof changeSchema>;
export type Remaining = z.infer<typeof remainingSchema>;
export type FixReport = z.infer<typeof fixSchema>;

export const reports = { fix: fixSchema };
