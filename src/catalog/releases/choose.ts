import { HarnError } from '../../base/errors/harn-error.js';
import { locateBinary, notInstalledMessage, type Runnable, withBinary } from '../../turn/binary/binary.js';
import type { HeldRelease } from '../../turn/binary/cache/cached.js';
import { findProgram } from '../../turn/binary/find-program.js';
import { type InstallOptions, installRelease } from './install.js';
import { isBrokenRelease } from './npm.js';
import { resolveRelease } from './versions.js';

/** Installs a version or tag, and gives the adapter that runs it. Close it when done, so that it can be evicted. */
export async function openRelease<Chosen extends Runnable>(
  adapter: Chosen,
  named: string,
  options: InstallOptions,
): Promise<HeldRelease & { adapter: Chosen }> {
  const held = await installRelease(adapter, await resolveRelease(adapter, named, options), options);
  return { ...held, adapter: { ...adapter, binary: held.binary, release: undefined, isNamed: true } };
}

/** Holds a release while `use` runs. Gives the reason instead, if this one release does not install or start. */
export async function onRelease<Chosen extends Runnable, Seen extends object>(
  adapter: Chosen,
  version: string,
  options: InstallOptions,
  use: (release: HeldRelease & { adapter: Chosen }) => Promise<Seen>,
): Promise<Seen | string> {
  try {
    const release = await openRelease(adapter, version, options);
    return await use(release).finally(release.close);
  } catch (error) {
    if (isBrokenRelease(error)) return error.message;
    throw error;
  }
}

/**
 * The adapter with the release that `--release` names, or else with its pin, or else as it is. Only a named release
 * is ever downloaded. The result no longer depends on PATH or the cache's place, so it works in any environment.
 */
export async function withRelease<Chosen extends Runnable>(
  adapter: Chosen,
  named: string | undefined,
  options: InstallOptions,
): Promise<Chosen> {
  if (named !== undefined) return (await openRelease(adapter, named, options)).adapter;
  if (!adapter.release) return adapter;
  const binary = await locateBinary(adapter, options.env);
  if (!binary) throw new HarnError('not_installed', notInstalledMessage(adapter));
  return { ...adapter, binary, release: undefined };
}

/** The adapter with a build that is named by a path, a command on PATH, a version or a tag. */
export async function withBuild<Chosen extends Runnable>(
  adapter: Chosen,
  named: string,
  options: InstallOptions,
): Promise<Chosen> {
  const isRelease = /^v?\d+\.\d/.test(named) || (adapter.npmPackage && /^[a-z][\w.-]*$/i.test(named));
  return isRelease && !named.includes('/') && !findProgram(named, options.env)
    ? withRelease(adapter, named, options)
    : withBinary(adapter, named, options.env);
}
