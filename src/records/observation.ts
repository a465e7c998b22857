import type { TurnResult } from '../sdk/index.js';
import { oneLine } from '../text/plain.js';
import type { Observation } from './schemas.js';

export const SUPPORTED: Observation = { observed: 'supported' };

export const unsupported = (note: string): Observation => ({ observed: 'unsupported', note });

/** Supported if the evidence holds; else unsupported, with what was missing. */
export const observe = (evidence: unknown, otherwise: string): Observation =>
  evidence ? SUPPORTED : unsupported(otherwise);

/** With money it is `supported`, with tokens alone `partial`. */
export function observeCost({ costUsd, usage }: TurnResult): Observation {
  if (costUsd !== undefined) return { observed: 'supported', graded: true };
  return usage
    ? { observed: 'partial', graded: true }
    : unsupported('Neither tokens nor money were reported.');
}

/** A note that may be stored: one bounded line, without host paths or any of `hidden`, such as a prompt or a key. */
export function storableNote(text: string, hidden: readonly string[] = []): string {
  const known = hidden.filter(Boolean).reduce((clean, secret) => clean.replaceAll(secret, '…'), text);
  return oneLine(
    oneLine(known, 1000).replace(/(?<![\w:/.])(?:file:\/\/|~)?\/[^\s"'`:,;()]+\/[^\s"'`:,;()]*/g, '<path>'),
  );
}
