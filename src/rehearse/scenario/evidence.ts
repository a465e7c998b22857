import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { shellQuote } from '../../base/text/shell-word.js';
import { SUPPORTED, unsupported } from '../../catalog/records/observation.js';
import type { Observation } from '../../catalog/records/schemas.js';
import { nonce } from '../../lab/model/nonce.js';
import type { Adapter, Policy, Redirect } from '../../sdk/index.js';
import type { ObservedTurn } from './fixture.js';

/** What a scenario throws when it cannot tell. */
export const inconclusive = (why: string): HarnError => new HarnError('inconclusive', why);

/** Supported if every piece of evidence holds; else unsupported, naming the first that does not and how the turn failed. */
export function judge(
  turn: ObservedTurn | undefined,
  ...evidence: [holds: unknown, otherwise: string][]
): Observation {
  const lacking = evidence.find(([holds]) => !holds)?.[1];
  return lacking === undefined ? SUPPORTED : failed(lacking, turn);
}

export function failed(lacking: string, turn?: ObservedTurn): Observation {
  const error = turn?.result.error;
  return unsupported(error ? `${lacking} The turn failed (${error.code}): ${error.message}` : lacking);
}

/** An optional member of a redirect. Without it, the scenario cannot be played. */
export function scripted<Name extends keyof Redirect>(
  redirect: Redirect,
  name: Name,
): NonNullable<Redirect[Name]> {
  const member = redirect[name];
  if (!member) throw inconclusive(`The adapter's redirect has no ${name}(), which this scenario needs.`);
  return member;
}

/** Lets scripted commands run, on an adapter that takes a policy. */
export const allowShell = ({ features }: Adapter): { policy?: Policy } =>
  features.includes('policy') ? { policy: { shell: 'allow' } } : {};

/** A file that a scripted tool call is to create. */
export interface Mark {
  path: string;
  /** The path, quoted for a shell. */
  word: string;
  /** A shell command that creates it. */
  command: string;
  landed(): boolean;
}

export function mark(folder: string): Mark {
  const path = join(folder, `${nonce()}.txt`);
  const word = shellQuote(path);
  return { path, word, command: `touch ${word}`, landed: () => existsSync(path) };
}
