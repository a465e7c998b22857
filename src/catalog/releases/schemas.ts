import * as z from 'zod';

const bytes = z.int().describe('Its size on disk.');
const cachedSchema = z.object({ adapter: z.string(), version: z.string(), bytes });
const cacheSchema = z
  .object({ folder: z.string(), bytes, capBytes: z.int() })
  .describe('The whole cache, of every adapter.');

const releasesSchema = z.object({
  adapter: z.string(),
  package: z.string(),
  releases: z
    .array(
      z.object({
        version: z.string(),
        prerelease: z.boolean(),
        tags: z.array(z.string()),
        publishedAt: z.string().optional(),
        available: z.boolean().describe('The registry serves it.'),
        installed: z
          .boolean()
          .describe('It is the one on PATH, or the one that "binary" in the config names.'),
        cached: z.boolean(),
        pinned: z.boolean(),
        verified: z.boolean().describe("The adapter's claims were checked against it."),
      }),
    )
    .describe('Oldest first.'),
  cache: cacheSchema,
});

const pruneSchema = z.object({
  removed: z.array(cachedSchema),
  kept: z.array(cachedSchema.extend({ reason: z.string().describe('"pinned" or "in_use".') })),
  cache: cacheSchema,
});

const installSchema = z.object({
  releases: z.array(
    z.object({
      adapter: z.string(),
      version: z.string(),
      outcome: z.string().describe('"installed" just now, already "cached", or "present" outside the cache.'),
      binary: z.string(),
    }),
  ),
});

export type CachedRelease = z.infer<typeof cachedSchema>;
export type ReleasesReport = z.infer<typeof releasesSchema>;
export type PruneReport = z.infer<typeof pruneSchema>;
export type InstallReport = z.infer<typeof installSchema>;

export const reports = {
  releases: releasesSchema,
  'release-prune': pruneSchema,
  'release-install': installSchema,
};
