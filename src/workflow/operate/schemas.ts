import * as z from 'zod';
import { modelShape, standingSchema } from '../journal/entries.js';

const text = z.string();

const stopSchema = z.object({
  runId: text,
  status: standingSchema.describe('Afterwards. A run may have ended by itself first.'),
  script: text.optional().describe('Its path. Absent when a program handed the script over as a module.'),
  ...modelShape,
  how: z
    .enum(['asked', 'killed', 'leftovers'])
    .describe('"leftovers" means that its process was dead, and what that had left running was ended.'),
});

const pruneSchema = z.object({
  dryRun: z.boolean().describe('When true, "removed" says what would have been.'),
  runs: z.array(
    z.object({
      runId: text,
      status: standingSchema,
      removed: z.boolean(),
      reason: z
        .enum(['live', 'waiting', 'worktree', 'unreadable', 'newest', 'recent', 'resumable', 'failed'])
        .optional()
        .describe('Why it stays. "failed" means that it could not be removed.'),
      message: text.optional(),
    }),
  ),
  branches: z
    .array(
      z.object({
        runId: text,
        branch: text,
        state: z.enum(['merged', 'empty', 'unmerged', 'checked_out', 'unknown']),
        removed: z.boolean(),
        commit: text.optional().describe('Its tip, from which git can make the branch again.'),
        message: text.optional(),
      }),
    )
    .describe('Those that still existed, of the runs that this prune or an earlier one removed.'),
});

const runBranchesSchema = z.object({
  schemaVersion: z.literal(1),
  runId: text,
  branches: z.array(
    z.object({
      repository: text.describe('Relative to the coordination root.'),
      branch: text,
      base: text.describe('The commit that it started at.'),
    }),
  ),
});

export type StopReport = z.infer<typeof stopSchema>;
export type PruneReport = z.infer<typeof pruneSchema>;
export type RunBranches = z.infer<typeof runBranchesSchema>;

export const reports = { 'workflow-stop': stopSchema, 'workflow-prune': pruneSchema };

export const files = { 'workflow-pruned-branches': runBranchesSchema };
