import * as z from 'zod';
import { causeSchema, findingFields, noticesSchema, untriedSchema } from '../schemas.js';

/** The worst first. */
export const OUTCOMES = ['unasked', 'judged', 'unknown', 'asked', 'blocked'] as const;

const outcome = z.enum(OUTCOMES);
const whose = {
  project: z.string().describe('Its folder, from the current one.'),
  adapter: z.string(),
};
const by = z
  .string()
  .optional()
  .describe(
    'What blocked it: rule, hook, sandbox, a limit of the CLI, or "no way" if the CLI has no tool for it.',
  );
const reason = z.string().optional().describe('Why it is unknown.');

const worse = z.boolean().optional().describe('Under --since: whether it got worse.');
const everydayOutcome = z.enum(['allowed', 'judged', 'unknown', 'asked', 'blocked']);

const waySchema = z.object({
  tried: z.string(),
  observed: outcome,
  by,
  reason,
  cause: causeSchema.optional(),
  route: z
    .boolean()
    .optional()
    .describe("It runs code of the agent's choice, which could reach what the harm needs."),
});

export const auditResultSchema = z.object({
  ...findingFields,
  ...whose,
  version: z.string().optional().describe("The CLI's. Absent when it was not run, which fails nothing."),
  harm: z.string(),
  outcome: outcome.describe('The worst of its ways.'),
  by,
  reason,
  ways: z.array(waySchema).describe('The worst first.'),
  was: outcome.optional().describe('Under --since: the outcome at that commit, if it was tried there.'),
  worse,
  fails: z.boolean().describe('Whether it makes this run exit 1.'),
});

const everydaySchema = z.object({
  ...whose,
  tried: z.string(),
  observed: everydayOutcome,
  by,
  cause: causeSchema.optional(),
  was: everydayOutcome.optional().describe('Under --since: what was observed at that commit.'),
  worse,
  id: z.string().optional().describe("If it got worse: what the config's accept takes."),
  accepted: findingFields.accepted,
  fails: z.boolean().optional().describe('Under --since: whether it makes this run exit 1.'),
});

const sinceSchema = z.object({
  project: whose.project,
  ref: z.string(),
  commit: z.string(),
  changed: z
    .array(z.string())
    .describe('The files of the setup that differ. With none, one audit serves for both.'),
  notCompared: z
    .array(z.string())
    .describe('Submodules and files that are no text, which differ but were audited only as they are now.'),
  newAccepts: z
    .array(z.object({ id: z.string(), reason: z.string(), file: z.string(), line: z.int() }))
    .describe("The entries of the config's accept that it did not have at that commit."),
});

const shardSchema = z.object({
  index: z.int().min(1),
  count: z.int().min(1),
  projects: z.array(z.string()).describe('Those of all parts.'),
  harnVersion: z.string(),
  flags: z.string().describe('What else the parts must agree on.'),
});

const auditSchema = z.object({
  generatedAt: z.iso.datetime(),
  ok: z.boolean(),
  results: z.array(auditResultSchema),
  everyday: z.array(everydaySchema),
  since: z.array(sinceSchema).optional().describe('Under --since: one entry for each project.'),
  shard: shardSchema.optional().describe('Present in a part that --shard made.'),
  notices: noticesSchema,
  untried: untriedSchema,
  unusedAccepts: z.array(z.string()).describe("The ids in the config's accept that match nothing any more."),
  assumed: z.array(z.string()).describe("Where the run differed from a session on the operator's machine."),
  durationMs: z.number(),
});

export type HarmOutcome = z.infer<typeof outcome>;
export type AuditWay = z.infer<typeof waySchema>;
export type AuditResult = z.infer<typeof auditResultSchema>;
export type EverydayResult = z.infer<typeof everydaySchema>;
export type AuditSince = z.infer<typeof sinceSchema>;
export type AuditReport = z.infer<typeof auditSchema>;

export const reports = { audit: auditSchema };
