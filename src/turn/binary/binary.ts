import { HarnError, messageOf } from '../../base/errors/harn-error.js';
import type { Environment } from '../../base/process/launch.js';
import { run } from '../../base/process/run.js';
import { createScratch } from '../../base/process/scratch.js';
import { oneLine } from '../../base/text/plain.js';
import type { Adapter } from '../../sdk/index.js';
import { keepKeysSecret } from '../billing.js';
import { findProgram } from './find-program.js';

/** An adapter, with the executable that the operator chose for it and the version that is pinned, if any. */
export type Runnable = Adapter & {
  binary?: string;
  release?: string;
  /** Whether a flag named `binary`, which then wins over the config of a nested harn too. */
  isNamed?: boolean;
};

export type BinaryState =
  | { state: 'missing' }
  | { state: 'no_version'; path: string; reason: string }
  | { state: 'found'; path: string; version: string };

const SCRATCH = '{scratch}';
const PROBE = { timeoutMs: 10_000, maxBytes: 64 * 1024 };

/** The absolute path that is both checked and launched. */
export async function locateBinary(adapter: Runnable, env: Environment): Promise<string | undefined> {
  const { release, ...unpinned } = adapter;
  if (!release) return locateUnpinned(adapter, env);
  const usual = await probeBinary(unpinned, env);
  if (usual.state === 'found' && usual.version === release) return usual.path;
  return (await (await import('./cache/cached.js')).holdCached(adapter, release, env))?.binary;
}

async function locateUnpinned(adapter: Runnable, env: Environment): Promise<string | undefined> {
  const found = findProgram(adapter.binary ?? adapter.profile.binary, env);
  const fallback = adapter.fallbackBinary;
  if (found || adapter.binary || !fallback) return found;
  const candidate = findProgram(fallback.name, env);
  if (!candidate) return undefined;
  const { stdout } = await run(candidate, fallback.args, { env, ...PROBE });
  return fallback.identifies(stdout) ? candidate : undefined;
}

/** Finds the binary and asks it for its version. One that hangs or fails is present, not missing. */
export async function probeBinary(
  adapter: Runnable,
  env: Environment,
  options: { signal?: AbortSignal; cwd?: string; timeoutMs?: number } = {},
): Promise<BinaryState> {
  const path = await locateBinary(adapter, env);
  if (!path) return { state: 'missing' };
  keepKeysSecret([adapter.profile], env);
  const args = adapter.version?.args ?? ['--version'];
  const changes = Object.entries(adapter.version?.env ?? {});
  const scratch = changes.some(([, value]) => value === SCRATCH) ? createScratch('version') : undefined;
  const filled = changes.map(([name, value]) => [name, value === SCRATCH ? scratch?.path : value]);
  const probeEnv = { ...env, ...Object.fromEntries(filled) };
  const limits = { ...PROBE, ...options };
  const result = await run(path, args, { env: probeEnv, ...limits }).finally(scratch?.remove);
  const without = (reason: string): BinaryState => ({
    state: 'no_version',
    path,
    reason: oneLine(`${args.join(' ')} ${reason}`),
  });
  if (result.timedOut) return without(`gave no answer in ${limits.timeoutMs / 1000} s`);
  if (result.exitCode !== 0) {
    const how = result.spawnError ?? result.signal ?? `exit ${result.exitCode}`;
    return without(`failed (${how}) ${result.stderr}`);
  }
  try {
    const version = (adapter.version?.parse ?? versionIn)(result.stdout);
    if (version) return { state: 'found', path, version: oneLine(version, 80) };
    return without(`printed no version: "${oneLine(result.stdout, 80)}"`);
  } catch (error) {
    return without(`could not be read: ${messageOf(error)}`);
  }
}

/** Versions are compared as tokens: not all are semver, and a suffix such as `-alpha.18` matters. */
const VERSION = /(?<![\d.])\d+(?:\.\d+)+(?:[-+][0-9A-Za-z]+(?:[-+.][0-9A-Za-z]+)*)?/;
const REMARK = /\b(warn(ing)?|deprecat\w+|error|notice|note|update|upgrade|available|using)\b/i;

/** A remark may come first and hold a number of its own, so a short line that is no remark is preferred. */
export function versionIn(text: string): string | undefined {
  const lines = text.split('\n').filter((line) => VERSION.test(line));
  const plain = lines.filter((line) => !REMARK.test(line));
  const best = plain.find((line) => line.trim().split(/\s+/).length <= 4) ?? plain[0] ?? lines[0];
  return VERSION.exec(best ?? '')?.[0];
}

export function notInstalledMessage({ profile, binary, release, npmPackage }: Runnable): string {
  if (release) {
    const hint = npmPackage ? 'Install it with: harn adapter install' : profile.installHint;
    return `${profile.id} is pinned to ${release}, which is not installed. ${hint}`;
  }
  return binary
    ? `${binary} is not an executable file or a command on PATH.`
    : `${profile.binary} is not on PATH. ${profile.installHint}`;
}

/** The adapter with an executable that a flag names, whatever is pinned. One that is not there is a usage error, not a skip. */
export function withBinary<Chosen extends Runnable>(
  adapter: Chosen,
  named: string,
  env: Environment,
): Chosen {
  const binary = findProgram(named, env);
  if (binary) return { ...adapter, binary, release: undefined, isNamed: true };
  throw new HarnError('usage', notInstalledMessage({ ...adapter, binary: named, release: undefined }), {
    hint: 'Check the path.',
  });
}
