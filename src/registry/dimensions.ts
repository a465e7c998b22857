import { HarnError } from '../errors/harn-error.js';
import { suggest } from '../errors/suggest.js';
import type { Dimension, Profile, Support } from '../sdk/index.js';

/** Every dimension, in the order of reports. */
export const DIMENSIONS: readonly Dimension[] = [
  'invocation',
  'modelSelection',
  'effortSelection',
  'maxTurns',
  'finalResult',
  'sessionId',
  'cost',
  'toolEvidence',
  'policyMapping',
  'filesystemPolicyProjection',
  'interruption',
  'streaming',
  'steering',
  'resume',
  'images',
  'contextTelemetry',
  'preCompactionSignal',
  'postCompactionSignal',
  'compaction',
  'structuredOutput',
  'errorClassification',
];

export function claimOf(profile: Profile, dimension: Dimension): Support {
  return profile.capabilities[dimension]?.support ?? 'unknown';
}

export function toDimension(name: string): Dimension {
  const dimension = DIMENSIONS.find((known) => known === name);
  if (dimension) return dimension;
  throw new HarnError('usage', `Unknown dimension "${name}".`, { hint: suggest(name, DIMENSIONS) });
}
