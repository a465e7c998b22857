import * as z from 'zod';
import { assumedSchema, reports as diffs } from '../diff/schemas.js';

const judgedSchema = z.object({
  version: z.string(),
  purpose: z.string().describe('Today one of: end, search, confirm.'),
  verdict: z.enum(['good', 'bad', 'skip']),
  note: z.string().optional().describe('Why it was bad, or could not be judged.'),
});

const bisectSchema = z.object({
  generatedAt: z.iso.datetime(),
  adapter: z.string(),
  good: z.string().describe('The version that --good named.'),
  bad: z.string().describe('The version that --bad named.'),
  releases: z.int().describe('How many the range has, with both ends.'),
  outcome: z
    .string()
    .describe('Today one of: found, not_narrowed, flaky, good_is_bad, bad_is_good, end_skipped.'),
  lastGood: z.string().nullable().describe('Null unless the outcome is found or not_narrowed.'),
  firstBad: z.string().nullable().describe('Null unless the outcome is found.'),
  candidates: z.array(z.string()).describe('When it is not narrowed: the first bad release is one of these.'),
  skipped: z.array(z.object({ version: z.string(), reason: z.string() })),
  steps: z.array(judgedSchema).describe('Every check, in order.'),
  assumed: assumedSchema,
  diff: diffs.diff.optional().describe('Of the last good release and the nearest that was seen to be bad.'),
  diffProblem: z.string().optional().describe('Why those two could not be diffed.'),
});

export type BisectReport = z.infer<typeof bisectSchema>;
export type JudgedRelease = z.infer<typeof judgedSchema>;

export const reports = { bisect: bisectSchema };
