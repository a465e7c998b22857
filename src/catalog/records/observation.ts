import { plain } from '../../base/text/plain.js';
import type { Support, TurnResult } from '../../sdk/index.js';
import type { Observation } from './schemas.js';

export const SUPPORTED: Observation = { observed: 'supported' };

export const unsupported = (note: string): Observation => ({ observed: 'unsupported', note });

/** Supported if the evidence holds; else unsupported, with what was missing. */
export const observe = (evidence: unknown, otherwise: string): Observation =>
  evidence ? SUPPORTED : unsupported(otherwise);

/** With money it is `supported`, with tokens alone `partial`. No turn is free of tokens, so zeros report nothing. */
export function observeCost({ costUsd, usage }: TurnResult): Observation {
  if (costUsd) return { observed: 'supported', graded: true };
  return Object.values(usage ?? {}).some(Boolean)
    ? { observed: 'partial', graded: true }
    : unsupported('Neither tokens nor money were reported.');
}

/** How far a dimension was seen to work. */
export type Level = Exclude<Observation['observed'], 'skipped'>;

/** A pass confirms a claim of `partial`, unless the check can tell the two apart. A skipped check saw nothing. */
export function levelOf({ observed, graded }: Observation, declared: Support): Level | undefined {
  if (observed === 'skipped') return undefined;
  return observed === 'supported' && declared === 'partial' && !graded ? 'partial' : observed;
}

const NOTE = { head: 90, tail: 149 };

/** How much of each end of a text is looked at. */
const READ = 16 * 1024;

/** A web address, which is kept, or a word with two slashes: a path, even one whose start was cut off. */
const ADDRESS_OR_PATH =
  /((?:https?|wss?):\/\/\S+)|(?:file:|(?<![^\s"'`:,;()=]))[^\s"'`:,;()=/]*\/[^\s"'`:,;()/]*\/[^\s"'`:,;()]*/g;

/** Credentials that no variable holds, such as a stored login's that a vendor quotes in its error. */
const CREDENTIAL = new RegExp(
  [
    /\b(?:(?:sk|key|pk|gh[opsu]|github_pat)[-_]|AIza|ya29\.)[\w*-]{12,}/,
    /\beyJ[\w.-]{16,}/,
    /(?<=\bBearer )[\w.~+/=-]{12,}/,
    // The value of a header or field that is named like one. It has a digit, so that prose is kept.
    /(?<=(?:[Kk]ey|[Tt]oken|[Ss]ecret|KEY|TOKEN|SECRET)["']? ?[:=] ?["']?)(?=[\w.~+/=-]*\d)[\w.~+/=-]{12,}/,
    // An address's user and query.
    /(?<=:\/\/)[^\s/@]+(?=@)/,
    /(?<=[?&][\w-]{1,32}=)[^\s&"')]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/**
 * A note that may be stored: one bounded line, without host paths, credentials or any of `hidden`, such as a prompt.
 * A long one loses its middle, since it opens with what failed and ends with why.
 */
export function storableNote(text: string, hidden: readonly string[] = []): string {
  const flat = (part: string): string => plain(part).replace(/\s+/g, ' ').trim();
  const ends = text.length > 2 * READ ? `${text.slice(0, READ)} ${text.slice(-READ)}` : text;
  const line = hidden
    .filter((secret) => flat(secret))
    .reduce((clean, secret) => clean.replaceAll(flat(secret), '…'), flat(ends))
    .replace(CREDENTIAL, '…')
    .replace(ADDRESS_OR_PATH, (_, address?: string) => address ?? '<path>');
  if (line.length <= NOTE.head + NOTE.tail + 1) return line.toWellFormed();
  return `${line.slice(0, NOTE.head)}…${line.slice(-NOTE.tail)}`.toWellFormed();
}
