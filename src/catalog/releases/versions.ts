import compare from 'semver/functions/compare.js';
import prerelease from 'semver/functions/prerelease.js';
import valid from 'semver/functions/valid.js';
import * as z from 'zod';
import { EXACT_VERSION } from '../../base/config/exact-version.js';
import { HarnError } from '../../base/errors/harn-error.js';
import type { Adapter } from '../../sdk/index.js';
import { type NpmOptions, packageOf, viewPackage } from './npm.js';

/** What the registry serves. Each list is oldest first. */
export interface ReleaseList {
  stable: string[];
  prereleases: string[];
  /** Versions such as `1.2.0-linux-x64`, which are parts of a release and not releases. */
  platformBuilds: string[];
  /** The version that each tag names. */
  tags: Record<string, string>;
  /** When each version was published, where the registry says. */
  published: Record<string, string>;
}

const PLATFORM = /[-.](darwin|linux|win32|windows|freebsd|android)-\w+/;

export const isVersion = (text: string): boolean => EXACT_VERSION.test(text) && valid(text) !== null;

/** Sorts versions from the oldest. */
export const compareVersions = (a: string, b: string): number => compare(a, b, true);

/** Both ends and the stable releases between them, oldest first. Empty if the ends are the wrong way round. */
export function releasesBetween({ stable }: ReleaseList, oldest: string, newest: string): string[] {
  if (compareVersions(oldest, newest) > 0) return [];
  const inside = stable.filter(
    (each) => compareVersions(each, oldest) > 0 && compareVersions(each, newest) < 0,
  );
  return [...new Set([oldest, ...inside, newest])];
}

/** Asks the registry. Nothing is downloaded but the list. */
export async function listReleases(adapter: Adapter, options: NpmOptions): Promise<ReleaseList> {
  const { name } = packageOf(adapter);
  const action = `list the releases of ${name}`;
  const parsed = z
    .object({
      versions: z.union([z.array(z.string()), z.string().transform((only) => [only])]),
      'dist-tags': z.record(z.string(), z.string()).catch({}),
      time: z.record(z.string(), z.string()).catch({}),
    })
    .safeParse(await viewPackage(name, ['name', 'versions', 'dist-tags', 'time'], action, options));
  if (!parsed.success) {
    throw new HarnError('registry', `Cannot ${action}: the npm registry has no such package.`, {
      hint: 'Check which registry your npm uses: npm config get registry',
    });
  }
  const versions = parsed.data.versions.filter(isVersion).sort(compareVersions);
  const unstable = versions.filter((version) => prerelease(version));
  return {
    stable: versions.filter((version) => !prerelease(version)),
    prereleases: unstable.filter((version) => !PLATFORM.test(version)),
    platformBuilds: unstable.filter((version) => PLATFORM.test(version)),
    tags: Object.fromEntries(Object.entries(parsed.data['dist-tags']).filter(([, to]) => isVersion(to))),
    published: parsed.data.time,
  };
}

/** The exact version that a version or tag names. A version is taken at its word, so a cached one needs no network. */
export async function resolveRelease(adapter: Adapter, named: string, options: NpmOptions): Promise<string> {
  const version = withoutV(named);
  return isVersion(version) ? version : findRelease(adapter, await listReleases(adapter, options), named);
}

/** The version in a list that a version or tag names. Throws `unknown_release`, with what is near it. */
export function findRelease(adapter: Adapter, list: ReleaseList, named: string): string {
  const version = Object.hasOwn(list.tags, named) ? list.tags[named] : withoutV(named);
  if (version && [...list.stable, ...list.prereleases].includes(version)) return version;
  throw unknownRelease(adapter, list, named);
}

export function unknownRelease(adapter: Adapter, { stable, tags }: ReleaseList, named: string): HarnError {
  const version = withoutV(named);
  const near = isVersion(version)
    ? [
        stable.findLast((other) => compareVersions(other, version) < 0),
        stable.find((other) => compareVersions(other, version) > 0),
      ].filter(Boolean)
    : Object.keys(tags).filter((tag) => !PLATFORM.test(`-${tag}`));
  const lead = isVersion(version) ? 'Nearest' : 'Name an exact version, or a tag';
  return new HarnError('unknown_release', `${packageOf(adapter).name} has no release "${named}".`, {
    hint: `${lead}: ${near.join(', ') || 'none'}. See: harn adapter releases ${adapter.profile.id}`,
  });
}

const withoutV = (named: string): string => named.replace(/^v(?=\d)/, '');
