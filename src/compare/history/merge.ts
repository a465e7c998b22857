import * as z from 'zod';
import { missingPart, readParts } from '../../base/shards.js';
import { isVersion } from '../../catalog/releases/versions.js';
import { judge } from './judge.js';
import { type HistoryReport, reports } from './schemas.js';

const partSchema = reports.history
  .required({ shard: true })
  .extend({ kind: z.literal('history') })
  .refine(({ shard }) => shard.versions.every(isVersion));

/** Joins the parts that `--shard` made into the report that one run would have given. Every part must be there. */
export async function mergeHistories(files: readonly string[]): Promise<HistoryReport> {
  const parts = await readParts(files, {
    schema: partSchema,
    names: ['a history', 'histories'],
    command: 'harn adapter history <id>',
    planOf: ({ adapter, harnVersion, verified, dimensions, shard }) => ({
      adapter: [adapter, verified],
      'version of harn': harnVersion,
      dimensions,
      releases: shard.versions,
    }),
    hint: 'Give every part the same harn and flags, and an exact --until so that a new release cannot come between them.',
  });
  const { adapter, harnVersion, verified, dimensions, shard } = parts[0];
  const releases = parts.flatMap((part) => part.releases);
  const observed = shard.versions.map((version, at) => {
    const release = releases.find((each) => each.version === version);
    if (!release) throw missingPart(version, at, shard);
    return release;
  });
  return { adapter, harnVersion, verified, dimensions, releases: judge(observed, parts[0]) };
}
