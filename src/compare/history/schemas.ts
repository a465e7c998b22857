import * as z from 'zod';

const cellSchema = z.object({
  status: z.string().describe('Today one of: supported, partial, unsupported, not_checked.'),
  observed: z
    .string()
    .optional()
    .describe('What the scenario saw, also where that cannot be put down to the release.'),
  note: z.string().optional().describe('What was lacking, or why nothing could be seen.'),
});

const releaseSchema = z.object({
  version: z.string(),
  publishedAt: z.string().optional(),
  problem: z.string().optional().describe('Why nothing was checked. There are then no cells.'),
  cells: z.record(z.string(), cellSchema).describe('By dimension.'),
  changes: z
    .array(
      z.object({
        dimension: z.string(),
        since: z.string().describe('The nearest earlier release on which this dimension was checked.'),
        from: z.string(),
        to: z.string(),
        lost: z.boolean(),
      }),
    )
    .describe('Only between cells that were both checked.'),
});

const historySchema = z.object({
  adapter: z.string(),
  harnVersion: z.string(),
  verified: z.string().optional().describe("The release that the adapter's claims were checked against."),
  dimensions: z.array(z.object({ name: z.string(), claim: z.string() })),
  releases: z.array(releaseSchema).describe('Oldest first.'),
  shard: z
    .object({
      index: z.int(),
      count: z.int(),
      versions: z.array(z.string()).describe('Those of all the parts together.'),
    })
    .optional()
    .describe('Present in one part of a history. Its cells are judged again when the parts are merged.'),
});

export type HistoryReport = z.infer<typeof historySchema>;
export type HistoryRelease = z.infer<typeof releaseSchema>;
export type Cell = z.infer<typeof cellSchema>;

export const reports = { history: historySchema };
