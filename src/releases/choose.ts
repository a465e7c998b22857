import { HarnError } from '../errors/harn-error.js';
import type { Environment } from '../process/launch.js';
import { createScratch, type Scratch } from '../process/scratch.js';
import { shellQuote } from '../text/shell-word.js';
import { locateBinary, notInstalledMessage, type Runnable, withBinary } from '../turn/binary/binary.js';
import { findProgram } from '../turn/binary/find-program.js';
import type { HeldRelease } from './cached.js';
import { type InstallOptions, installRelease } from './install.js';
import { writeLauncher } from './launcher.js';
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
  return { ...adapter, binary: await requireBinary(adapter, options.env), release: undefined };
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

/** A temporary folder to put first on PATH, in which the CLI's usual name starts this adapter's build. */
export async function createPathFolder(adapter: Runnable, env: Environment): Promise<Scratch> {
  const binary = await requireBinary(adapter, env);
  const scratch = createScratch('path');
  writeLauncher(adapter, scratch.path, shellQuote(binary));
  return scratch;
}

async function requireBinary(adapter: Runnable, env: Environment): Promise<string> {
  const binary = await locateBinary(adapter, env);
  if (binary) return binary;
  throw new HarnError('not_installed', notInstalledMessage(adapter));
}
