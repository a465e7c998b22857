import { CORE, DEFINITIONS } from '../dimensions/index.js';
import { HarnError } from '../errors/harn-error.js';
import { suggest } from '../errors/suggest.js';
import type { Profile, Support } from '../sdk/index.js';

/** Every dimension, in the order of reports. Its type is inferred, so that `harn/sdk` declares the bare names. */
export const DIMENSIONS = DEFINITIONS.map(({ name }) => name);

/** What a claim can be about. The set is open: later releases add members. */
export type Dimension = (typeof DIMENSIONS)[number];

/** The heading that a dimension is shown under. Any other name has none. */
export const groupOf = (name: string): string | undefined =>
  DEFINITIONS.find((definition) => definition.name === name)?.group;

export function claimOf(profile: Profile, dimension: Dimension): Support {
  return profile.capabilities[dimension]?.support ?? 'unknown';
}

/**
 * The dimensions that an adapter is checked on, unless the operator names others. Beyond the core, those are the ones
 * that it makes a claim for, so a plugin that is older than a dimension is not held to it.
 */
export function checkedDimensions(profile: Profile): Dimension[] {
  const core: readonly Dimension[] = CORE.map(({ name }) => name);
  return DIMENSIONS.filter((name) => core.includes(name) || claimOf(profile, name) !== 'unknown');
}

export function toDimension(name: string): Dimension {
  const dimension = DIMENSIONS.find((known) => known === name);
  if (dimension) return dimension;
  throw new HarnError('usage', `Unknown dimension "${name}".`, { hint: suggest(name, DIMENSIONS) });
}
