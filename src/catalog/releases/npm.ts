import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HarnError } from '../../base/errors/harn-error.js';
import { ioError } from '../../base/errors/system-error.js';
import type { Environment } from '../../base/process/launch.js';
import { run } from '../../base/process/run.js';
import { createScratch } from '../../base/process/scratch.js';
import { oneLine } from '../../base/text/plain.js';
import type { Adapter, NpmPackage } from '../../sdk/index.js';
import { findProgram } from '../../turn/binary/find-program.js';
import { withoutProjectSettings } from './npm-environment.js';

export interface NpmOptions {
  /** The operator's environment. */
  env: Environment;
  signal?: AbortSignal;
  /** Added to every call. */
  npmFlags?: readonly string[];
  /** Sees what npm prints. */
  onNpmOutput?(text: string): void;
}

// The folder is given as the working one, since `--prefix` would also hide the operator's global npmrc.
const LOCAL = [
  '--no-global',
  '--location=project',
  '--workspaces=false',
  '--no-dry-run',
  '--no-package-lock-only',
];
const QUIET = [
  '--no-audit',
  '--no-fund',
  '--no-update-notifier',
  '--no-color',
  '--no-json',
  '--loglevel=warn',
];
// By default npm is silent for seventy seconds before it says that a registry is down.
const PROMPT = ['--fetch-retry-mintimeout=500', '--fetch-retry-maxtimeout=2000'];

/** npm reports a file that it could not unpack as a warning, and may still exit 0. */
const NO_ROOM = /\b(ENOSPC|EDQUOT|EFBIG)\b/;
const UNWRITABLE = /^(EACCES|EPERM|EROFS)$/;
const ABSENT = /^(E404|ETARGET|ENOVERSIONS)$/;
/** The package's own faults. A number is the exit code of its install script. */
const PACKAGE_FAULT =
  /^(\d+|ELIFECYCLE|EBADPLATFORM|EBADENGINE|ERESOLVE|TAR_BAD_ARCHIVE|EUNSUPPORTEDPROTOCOL)$/;
const NETWORK =
  /^(E\d{3}|ECONN\w+|\w*TIME(D_?)?OUT|ENOTFOUND|EAI_\w+|E(NET|HOST)\w+|EPIPE|EPROTO|EINTEGRITY|ENEEDAUTH|ENOTCACHED|FETCH_ERROR|Z_\w+|\w*(CERT|SSL|SOCKET|SIGNATURE)\w*)$/;

/** The operator's own npm. `action` completes "Cannot …" if there is none. */
export function findNpm({ env }: NpmOptions, action: string): string {
  const path = findProgram('npm', env);
  if (path) return path;
  throw new HarnError('install', `Cannot ${action}: npm is not on PATH.`, {
    hint: 'Install npm, which comes with Node.js, or add its folder to PATH.',
  });
}

/** Runs npm on the package in a folder, and gives its stdout. `action` completes "Cannot …". */
export async function runNpm(
  folder: string,
  args: readonly string[],
  action: string,
  { env, signal, npmFlags = [], onNpmOutput }: NpmOptions,
): Promise<string> {
  const ended = await run(findNpm({ env }, action), [...LOCAL, ...QUIET, ...PROMPT, ...npmFlags, ...args], {
    cwd: folder,
    env: await withoutProjectSettings(env),
    signal,
    onOutput: (chunk) => onNpmOutput?.(chunk.toString()),
    maxBytes: 32 * 1024 * 1024,
  });
  signal?.throwIfAborted();
  const noRoom = NO_ROOM.exec(ended.stderr)?.[0] ?? (ended.signal === 'SIGXFSZ' ? 'EFBIG' : undefined);
  if (noRoom) throw ioError(action, Object.assign(new Error(noRoom), { code: noRoom, syscall: 'write' }));
  if (ended.exitCode === 0) return ended.stdout;
  throw npmFailure(action, ended.stderr || `${ended.spawnError ?? ended.signal ?? 'nothing'}`);
}

/** Fields of a package as the registry has them, or `undefined` if it has no such package or version. */
export async function viewPackage(
  spec: string,
  fields: readonly string[],
  action: string,
  options: NpmOptions,
): Promise<unknown> {
  const scratch = createScratch('npm');
  try {
    // Without a manifest here, npm would look for a project, and its .npmrc, in the folders above.
    writeFileSync(join(scratch.path, 'package.json'), '{}');
    const text = await runNpm(scratch.path, ['view', spec, ...fields, '--json'], action, options);
    const answer: unknown = text.trim() === '' ? undefined : JSON.parse(text);
    // A range that several versions fit gives them all.
    return Array.isArray(answer) ? answer.at(-1) : answer;
  } catch (error) {
    if (error instanceof HarnError && ABSENT.test(String(error.cause))) return undefined;
    throw ioError(action, error);
  } finally {
    await scratch.remove();
  }
}

/** A release is blamed only for what is known to be its fault. */
function npmFailure(action: string, stderr: string): HarnError {
  const lines = [...stderr.matchAll(/^npm (?:error|ERR!) (.+)/gm)].map(([, line = '']) => line);
  const code = lines.find((line) => line.startsWith('code '))?.slice(5) ?? '';
  const telling = lines.filter((line) => !/^(A complete log|(code|errno|syscall|path) |\s+at )/.test(line));
  const says = `npm says: ${oneLine(telling.slice(0, 4).join(' ') || stderr, 300)}`;
  if (code === 'ENOVERSIONS' || stderr.includes('with a date before')) {
    const message = `Cannot ${action}: npm's setting min-release-age or before rules it out as too new. ${says}`;
    const hint = 'Choose an older version, or change that setting: npm config ls';
    return new HarnError('install', message, { hint, cause: code });
  }
  if (ABSENT.test(code) || PACKAGE_FAULT.test(code))
    return Object.assign(brokenRelease(`Cannot ${action}. ${says}`), { cause: code });
  if (NETWORK.test(code)) {
    return new HarnError('registry', `Cannot ${action}: the npm registry is down or refuses. ${says}`, {
      hint: 'Check the network and your own npm settings (npm ping), then try again.',
    });
  }
  return new HarnError(UNWRITABLE.test(code) ? 'io' : 'install', `Cannot ${action}. ${says}`, {
    hint: 'Check that npm works (npm doctor), then try again.',
  });
}

/**
 * Whether an error means that this one release does not install or start, so that a search may step round it. Any
 * other (`unknown_release`, `registry`, `io`, `install`, `interrupted`) says nothing about the release.
 */
export function isBrokenRelease(error: unknown): error is HarnError {
  return error instanceof HarnError && error.code === 'broken_release';
}

export function brokenRelease(message: string): HarnError {
  return new HarnError('broken_release', message, { hint: 'Choose another release.' });
}

/** The package that an adapter's releases come from. Only the adapter names it, never a config file. */
export function packageOf({ profile, npmPackage }: Adapter): NpmPackage {
  if (npmPackage) return npmPackage;
  throw new HarnError('unsupported', `${profile.id} names no npm package, so harn cannot get its releases.`, {
    hint: profile.installHint,
  });
}
