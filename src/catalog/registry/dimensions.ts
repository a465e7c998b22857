import { HarnError } from '../../base/errors/harn-error.js';
import { suggest } from '../../base/errors/suggest.js';
import { DIMENSIONS, type Dimension } from '../../sdk/dimensions.js';
import type { Profile, Support } from '../../sdk/index.js';

export function claimOf(profile: Profile, dimension: Dimension): Support {
  return profile.capabilities[dimension]?.support ?? 'unknown';
}

/** The dimensions that an adapter is held to. One that a later harn adds is not among them. */
export const claimedDimensions = (profile: Profile): Dimension[] =>
  DIMENSIONS.filter((name) => claimOf(profile, name) !== 'unknown');

/** The dimensions that a repeated flag names, once each. */
export const toDimensions = (names?: readonly string[]): Dimension[] | undefined =>
  names && [...new Set(names)].map(toDimension);

function toDimension(name: string): Dimension {
  const dimension = DIMENSIONS.find((known) => known === name);
  if (dimension) return dimension;
  throw new HarnError('usage', `Unknown dimension "${name}".`, { hint: suggest(name, DIMENSIONS) });
}
