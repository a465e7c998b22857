import { HarnError } from '../base/errors/harn-error.js';

/** The gate never guesses at a file: what can be read in two ways, or not at all, stops it. */
export function ambiguous(file: string, line: number, problem: string, hint: string): HarnError {
  return new HarnError('ambiguous', `${file}:${line}: ${problem}.`, { hint });
}
