import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { nonce } from '../model/nonce.js';
import { SUPPORTED, unsupported } from '../records/observation.js';
import type { Observation } from '../records/schemas.js';
import type { Adapter, Dimension, Policy } from '../sdk/index.js';
import type { Stage, Take } from './fixture.js';

/**
 * Observes dimensions of any vendor, by what the server received, the file system and the normalized result.
 * It throws `inconclusive` when it cannot tell. Dimensions that one turn shows together share a scenario.
 */
export interface Scenario<Observed extends Dimension = Dimension> {
  dimensions: readonly Observed[];
  perform(stage: Stage): Promise<Record<Observed, Observation>>;
}

/** A scenario for one dimension. */
export function scenario<Observed extends Dimension>(
  dimension: Observed,
  perform: (stage: Stage) => Promise<Observation>,
): Scenario<Observed> {
  return {
    dimensions: [dimension],
    perform: async (stage) => ({ [dimension]: await perform(stage) }) as Record<Observed, Observation>,
  };
}

/** Supported if every piece of evidence holds; else unsupported, naming the first that does not and how the turn failed. */
export function judge(
  take: Take | undefined,
  ...evidence: [holds: unknown, otherwise: string][]
): Observation {
  const lacking = evidence.find(([holds]) => !holds)?.[1];
  if (lacking === undefined) return SUPPORTED;
  const error = take?.result.error;
  return unsupported(error ? `${lacking} The turn failed (${error.code}): ${error.message}` : lacking);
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
  const word = `'${path.replaceAll("'", "'\\''")}'`;
  return { path, word, command: `touch ${word}`, landed: () => existsSync(path) };
}
