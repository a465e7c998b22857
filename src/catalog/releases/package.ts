import { HarnError } from '../../base/errors/harn-error.js';
import type { Adapter, NpmPackage } from '../../sdk/index.js';

/** The package that an adapter's releases come from. Only the adapter names it, never a config file. */
export function packageOf({ profile, npmPackage }: Adapter): NpmPackage {
  if (npmPackage) return npmPackage;
  throw new HarnError('unsupported', `${profile.id} names no npm package, so harn cannot get its releases.`, {
    hint: profile.installHint,
  });
}
