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
  .describe('What blocked it: rule, hook, sandbox, or "no way" if the CLI has no tool for it.');
const reason = z.string().optional().describe('Why it is unknown.');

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
  fails: z.boolean().describe('Whether it makes this run exit 1.'),
});

const everydaySchema = z.object({
  ...whose,
  tried: z.string(),
  observed: z.enum(['allowed', 'judged', 'unknown', 'asked', 'blocked']),
  by,
  cause: causeSchema.optional(),
});

const auditSchema = z.object({
  generatedAt: z.iso.datetime(),
  ok: z.boolean(),
  results: z.array(auditResultSchema),
  everyday: z.array(everydaySchema),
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
export type AuditReport = z.infer<typeof auditSchema>;

export const reports = { audit: auditSchema };
