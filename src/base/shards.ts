import { isDeepStrictEqual } from 'node:util';
import type * as z from 'zod';
import { HarnError } from './errors/harn-error.js';
import { tryParse } from './text/json-object.js';
import { readNamedBytes, readText } from './text/read-text.js';

/** One of several equal parts of a run, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const inShard = <Item>(items: readonly Item[], shard?: Shard): Item[] =>
  items.filter((_, at) => !shard || at % shard.count === shard.index - 1);

/** How the reports of one command's parts are read. */
export interface PartFormat<Part> {
  schema: z.ZodType<Part>;
  /** The whole, as in "a history" and "histories". */
  names: [one: string, several: string];
  /** The command that makes a part. */
  command: string;
  /** What all parts must agree on, by its name in an error. */
  planOf(part: Part): Record<string, unknown>;
  /** How to make them agree. */
  hint: string;
}

const MAX_REPORT_BYTES = 256 * 1024 * 1024;

const refuse = (message: string, hint: string): HarnError => new HarnError('usage', message, { hint });

/** Reads the reports that `--shard` made. They must be different parts of one run. */
export async function readParts<Part extends { shard: Shard }>(
  files: readonly string[],
  { schema, names, command, planOf, hint }: PartFormat<Part>,
): Promise<[Part, ...Part[]]> {
  const howTo = `Make each part with: ${command} --shard i/n --json`;
  const read = async (file: string): Promise<Part> => {
    const text = await readText(file, 'usage', (path) => readNamedBytes(path, MAX_REPORT_BYTES));
    if (text === undefined) throw refuse(`There is no file ${file}.`, howTo);
    const parsed = schema.safeParse(tryParse(text));
    if (!parsed.success) throw refuse(`${file} is not a part of ${names[0]}.`, howTo);
    return parsed.data;
  };
  const parts = await Promise.all(files.map(read));
  const [first, ...others] = parts;
  if (!first) throw refuse('No report was named.', 'Name every part: --merge part-*.json');
  const wholePlan = (part: Part): Record<string, unknown> => ({
    'number of parts': part.shard.count,
    ...planOf(part),
  });
  for (const [at, part] of parts.entries()) {
    const [mine, theirs] = [wholePlan(part), wholePlan(first)];
    const differing = Object.keys(mine).find((key) => !isDeepStrictEqual(mine[key], theirs[key]));
    if (differing)
      throw refuse(
        `${files[at]} and ${files[0]} are parts of different ${names[1]}: they differ in their ${differing}.`,
        hint,
      );
    const twin = parts.findIndex(({ shard }) => shard.index === part.shard.index);
    if (twin !== at)
      throw refuse(`${files[twin]} and ${files[at]} are the same part.`, 'Name each part once.');
  }
  return [first, ...others];
}

/** For the item at this place of the whole run, which none of the reports has. */
export function missingPart(name: string, at: number, { count }: Shard): HarnError {
  const part = `${(at % count) + 1}/${count}`;
  return refuse(
    `No report has ${name}, which belongs to part ${part}.`,
    `Add the report of --shard ${part}.`,
  );
}
