import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { HarnError } from '../errors/harn-error.js';

/** Less could be a slip, such as the number of an approval. */
const MIN_LENGTH = 4;

/**
 * Of folders that are named by a time and a nonce, the one that a person means by its name, by a start or an end that
 * only it has, or by `latest`.
 */
export function chooseRun(folders: readonly string[], given: string): string | undefined {
  const timeOf = (folder: string): string => basename(folder).replace(/-[^-]*$/, '');
  const bornAt = (folder: string): number => statSync(folder, { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  // A name tells only the second.
  const newestFirst = (a: string, b: string): number =>
    timeOf(b).localeCompare(timeOf(a)) || bornAt(b) - bornAt(a);
  const exact = folders.find((folder) => basename(folder) === given);
  if (exact || given.length < MIN_LENGTH) return exact;
  if (given === 'latest') return folders.toSorted(newestFirst)[0];
  const fits = (name: string): boolean =>
    name.startsWith(given) || name.endsWith(given) || name.includes(`-${given}`);
  const found = folders.filter((folder) => fits(basename(folder)));
  if (found.length < 2) return found[0];
  const newest = found.sort(newestFirst).slice(0, 3);
  throw new HarnError('usage', `"${given}" fits ${found.length} runs.`, {
    hint: `Give more of the id, as in: ${newest.map((folder) => basename(folder)).join(', ')}`,
  });
}
