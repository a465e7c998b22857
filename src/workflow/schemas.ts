import * as z from 'zod';
import { chainLinkSchema } from '../base/store/chain-reader.js';
import { digestSchema, signatureSchema } from '../base/store/schemas.js';
import {
  answerFactsSchema,
  checkFactsSchema,
  citationSchema,
  criterionSchema,
  entryBodySchema,
  faultSchema,
  gitStateSchema,
  modelShape,
  questionSchema,
  spendSchema,
  standingSchema,
  statusSchema,
} from './journal/entries.js';
import { files as logFiles, reports as logReports } from './logs/schemas.js';
import { files as operateFiles, reports as operateReports } from './operate/schemas.js';

const text = z.string();

const criteriaSchema = z.array(
  criterionSchema.extend({
    status: z.enum(['satisfied', 'unsatisfied', 'unknown']),
    sources: z.array(text).describe('The sources of the evidence that decided it.'),
  }),
);

const evidenceSchema = checkFactsSchema.partial({ command: true }).extend({
  source: z.enum(['engine', 'workflow']).describe("A command that harn ran, or the script's own word."),
  outputDigest: digestSchema.optional(),
});

const failedCheckSchema = checkFactsSchema
  .pick({ label: true, exitCode: true, timedOut: true, advisory: true })
  .extend({
    output: text.optional().describe("The end of what it printed. Absent when the run's folder has lost it."),
    isCut: z.literal(true).optional().describe('It printed more before that.'),
  });

const agentSchema = z.object({
  call: z.int(),
  label: text.optional(),
  stage: text.optional(),
  adapter: text,
  model: text.optional().describe('As asked for.'),
  reportedModel: text.optional().describe('As the vendor named it.'),
  effort: text.optional(),
  status: z.enum(['waiting', 'running', 'succeeded', 'failed', 'interrupted']),
  attempts: z.int(),
  durationMs: z.number(),
  sessionId: text.optional(),
  ...spendSchema.shape,
  resultDigest: digestSchema.optional().describe('Of the result as JSON text.'),
  logs: z.array(z.object({ attempt: z.int(), digest: digestSchema })).optional(),
  errorCode: text.optional(),
  branch: text.optional(),
  commit: text.optional(),
});

const approvalSchema = questionSchema.extend({
  status: z
    .enum(['waiting', 'approved', 'rejected', 'unanswered'])
    .describe('"unanswered" means that the run has moved on, or failed, and takes no answer to it now.'),
  superseded: z
    .literal(true)
    .optional()
    .describe('The work has changed since, so an answer no longer counts.'),
  askedAt: text,
  answeredAt: text.optional(),
  ...answerFactsSchema.partial().shape,
});

const shownApprovalSchema = approvalSchema.extend({ show: text.describe('With secrets redacted.') });

const approvalsSchema = z.array(approvalSchema).optional().describe('Absent when the run asked for none.');

const contradictionsSchema = z
  .array(z.object({ adapter: text, dimension: text, declared: text, note: text }))
  .describe("Where the run disagreed with an adapter's claim.");

const proofSchema = z.object({
  schemaVersion: z.literal(1),
  runId: text,
  name: text,
  objective: text.optional(),
  status: statusSchema,
  errorCode: text.optional().describe('The message is left to the journal, since it can quote a reply.'),
  startedAt: text,
  endedAt: text,
  billingMode: z.enum(['subscription', 'any']),
  scriptedModel: modelShape.scriptedModel,
  legs: z
    .array(z.object({ startedAt: text, scriptDigest: digestSchema, argsDigest: digestSchema }))
    .describe('The start, and each resume.'),
  resultDigest: digestSchema.optional(),
  ...spendSchema.shape,
  criteria: criteriaSchema,
  evidence: z.array(evidenceSchema).describe('Of the last leg, oldest first.'),
  approvals: approvalsSchema,
  agents: z.array(agentSchema),
  adapters: z.array(
    z.object({
      adapter: text,
      release: text.optional().describe('The pinned version of its CLI, in the last leg that started it.'),
      observed: z
        .object({ launched: z.int(), answered: z.int(), sessionIds: z.int(), usage: z.int(), costs: z.int() })
        .describe('Turns launched, turns that answered, and how many of the latter reported each thing.'),
      attestation: citationSchema.optional(),
      rehearsal: citationSchema.optional(),
    }),
  ),
  contradictions: contradictionsSchema,
  git: z.object({ before: gitStateSchema.optional(), after: gitStateSchema.optional() }),
  unknowns: z.array(z.object({ code: text, adapter: text.optional(), message: text })),
  journal: z.object({ entries: z.int(), digest: digestSchema.describe('Of its last entry.') }),
  proofDigest: digestSchema,
  signature: signatureSchema,
});

const runSchema = z.object({
  runId: text,
  name: text,
  status: statusSchema,
  result: z.unknown().optional().describe('What the script returned.'),
  agentsSpawned: z.int().describe('Agents that the last leg launched.'),
  agentsCached: z.int().describe('Agents whose results the last leg took from the journal.'),
  agentsFailed: z.int().describe('Agents of the last leg that failed or were refused.'),
  itemsFailed: z.int().describe('Items of parallel() and pipeline() that became null.'),
  costUsd: spendSchema.shape.costUsd.describe('Of all legs and attempts, as far as it was reported.'),
  usage: spendSchema.shape.usage.describe('Of all legs and attempts, as far as it was reported.'),
  durationMs: z.number().describe('Of the last leg.'),
  acceptance: z.object({ satisfied: z.int(), unsatisfied: z.int(), unknown: z.int(), total: z.int() }),
  criteria: criteriaSchema,
  failedChecks: z.array(failedCheckSchema).optional().describe('Those whose latest run failed, if any.'),
  approvals: z.array(shownApprovalSchema).optional().describe('Absent when the run asked for none.'),
  branches: z.array(z.object({ call: z.int(), label: text.optional(), branch: text })),
  contradictions: contradictionsSchema,
  unknowns: proofSchema.shape.unknowns,
  ...modelShape,
  warnings: z.array(text),
  notices: z
    .array(z.object({ adapter: text, code: text, message: text }))
    .describe("What was off in the setup of any of the run's agents."),
  journalPath: text,
  proofPath: text,
  error: faultSchema.optional(),
});

export const listedSchema = z.object({
  runId: text,
  name: text.optional(),
  status: standingSchema,
  startedAt: text.optional(),
  agents: z.int().optional(),
  ...spendSchema.shape,
  costPartial: z.literal(true).optional().describe('costUsd leaves out turns whose cost is not known.'),
  approvals: z
    .object({ waiting: z.int(), approved: z.int(), rejected: z.int() })
    .optional()
    .describe('Leaves out those that are superseded.'),
});

const shownSchema = runSchema.extend({
  status: standingSchema,
  startedAt: text,
  agents: z.array(agentSchema.extend({ error: faultSchema.optional() })),
  evidence: z.array(evidenceSchema),
  proofPath: text.optional(),
});

const verificationSchema = z.object({
  runId: text,
  valid: z.boolean(),
  status: statusSchema.optional().describe('How the run ended. Given only when it is valid.'),
  keyId: text.optional().describe('Of the key that it was checked against.'),
  scriptedModel: proofSchema.shape.scriptedModel,
  logs: z
    .enum(['checked', 'absent'])
    .optional()
    .describe('"absent" means that the run had logs, and its folder now has no logs/.'),
  approvals: approvalsSchema.describe('As sealed. Given only when it is valid, and the run asked for any.'),
  problems: z.array(faultSchema),
});

const answerSchema = z.object({
  runId: text,
  script: text.optional().describe('Its path. Absent when a program handed the script over as a module.'),
  ...modelShape,
  answered: z.array(shownApprovalSchema),
  waiting: z.array(questionSchema.pick({ number: true, label: true })).describe('What was left unanswered.'),
  warnings: z.array(text),
  run: runSchema.optional().describe('With --resume: what the run then came to.'),
});

export type AgentSummary = z.infer<typeof agentSchema>;
export type AnswerReport = z.infer<typeof answerSchema>;
export type ApprovalSummary = z.infer<typeof approvalSchema>;
export type ShownApproval = z.infer<typeof shownApprovalSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type FailedCheck = z.infer<typeof failedCheckSchema>;
export type ListedRun = z.infer<typeof listedSchema>;
export type Proof = z.infer<typeof proofSchema>;
export type ShownRun = z.infer<typeof shownSchema>;
export type Verification = z.infer<typeof verificationSchema>;

/** What a run came to. A leg is its start or one resume. */
export type WorkflowReport<Result = unknown> = Omit<z.infer<typeof runSchema>, 'result'> & {
  result?: Result;
};

export const reports = {
  ...logReports,
  ...operateReports,
  'workflow-answer': answerSchema,
  'workflow-run': runSchema,
  'workflow-list': z.object({ runs: z.array(listedSchema) }),
  'workflow-show': shownSchema,
  'workflow-proof': proofSchema,
  'workflow-verification': verificationSchema,
};

export const files = {
  ...logFiles,
  ...operateFiles,
  'workflow-entry': entryBodySchema.and(
    chainLinkSchema.omit({ signature: true }).extend({
      at: text,
      mac: text.describe('Lets a resume on the same host tell that harn wrote the entry.'),
    }),
  ),
  'workflow-proof': proofSchema,
};
