import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { HarnError } from '../../base/errors/harn-error.js';
import { parseJsonc } from '../../base/text/jsonc.js';
import { readNamedBytes, readText } from '../../base/text/read-text.js';
import { isVersion } from '../../catalog/releases/versions.js';
import { judge } from './judge.js';
import { type HistoryReport, reports } from './schemas.js';

const partSchema = reports.history
  .required({ shard: true })
  .extend({ kind: z.literal('history') })
  .refine(({ shard }) => shard.versions.every(isVersion));

/** Joins the parts that `--shard` made into the report that one run would have given. Every part must be there. */
export async function mergeHistories(files: readonly string[]): Promise<HistoryReport> {
  const parts = await Promise.all(files.map(readPart));
  const [first] = parts;
  if (!first) throw refuse('No report was named.', 'Name every part: --merge part-*.json');
  for (const [at, part] of parts.entries()) {
    const [mine, theirs] = [planOf(part), planOf(first)];
    const differing = Object.keys(mine).find((key) => !isDeepStrictEqual(mine[key], theirs[key]));
    if (differing)
      throw refuse(
        `${files[at]} and ${files[0]} are parts of different histories: they differ in their ${differing}.`,
        'Give every part the same harn and flags, and an exact --until so that a new release cannot come between them.',
      );
    const twin = parts.findIndex(({ shard }) => shard.index === part.shard.index);
    if (twin !== at)
      throw refuse(`${files[twin]} and ${files[at]} are the same part.`, 'Name each part once.');
  }

  const { adapter, harnVersion, verified, dimensions, shard } = first;
  const releases = parts.flatMap((part) => part.releases);
  const observed = shard.versions.map((version, at) => {
    const release = releases.find((each) => each.version === version);
    if (release) return release;
    const part = `${(at % shard.count) + 1}/${shard.count}`;
    throw refuse(
      `No report has ${version}, which belongs to part ${part}.`,
      `Add the report of --shard ${part}.`,
    );
  });
  return { adapter, harnVersion, verified, dimensions, releases: judge(observed, first) };
}

type Part = z.infer<typeof partSchema>;

const planOf = ({ adapter, harnVersion, verified, dimensions, shard }: Part): Record<string, unknown> => ({
  adapter: [adapter, verified],
  'version of harn': harnVersion,
  dimensions,
  'number of parts': shard.count,
  releases: shard.versions,
});

async function readPart(file: string): Promise<Part> {
  const hint = 'Make each part with: harn adapter history <id> --shard i/n --json';
  const text = await readText(file, 'usage', readNamedBytes);
  if (text === undefined) throw refuse(`There is no file ${file}.`, hint);
  const parsed = partSchema.safeParse(parseJsonc(text, file, 'usage').value);
  if (!parsed.success) throw refuse(`${file} is not a part of a history.`, hint);
  return parsed.data;
}

const refuse = (message: string, hint: string): HarnError => new HarnError('usage', message, { hint });
