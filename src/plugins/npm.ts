import { HarnError } from '../errors/harn-error.js';
import type { Environment } from '../process/launch.js';
import { run } from '../process/run.js';
import { oneLine } from '../text/plain.js';
import { findProgram } from '../turn/binary/find-program.js';

export interface Npm {
  /** npm is looked for on its PATH. */
  env: Environment;
  /** Added to every call. */
  flags: readonly string[];
  signal?: AbortSignal;
  /** Sees what npm prints. */
  onOutput?(text: string): void;
}

// Under `npx` or an npm script, the outer npm's mode comes down through the environment.
const LOCAL = ['--no-global', '--location=project', '--no-dry-run'];
const QUIET = ['--no-audit', '--no-fund', '--no-update-notifier', '--no-json', '--loglevel=warn'];

/** The operator's own npm. `action` completes "Cannot …" if there is none. */
export function findNpm({ env }: Npm, action: string): string {
  const path = findProgram('npm', env);
  if (path) return path;
  throw new HarnError('install', `Cannot ${action}: npm is not on PATH.`, {
    hint: 'Install npm, which comes with Node.js, or add its folder to PATH.',
  });
}

/** Runs npm on the package in `folder`. `action` completes "Cannot …" if it fails. */
export async function runNpm(
  npm: Npm,
  folder: string,
  args: readonly string[],
  action: string,
): Promise<void> {
  const { env, flags, signal, onOutput } = npm;
  const { exitCode, stderr, spawnError } = await run(
    findNpm(npm, action),
    ['--prefix', folder, ...LOCAL, ...QUIET, ...flags, ...args],
    { cwd: folder, env, signal, onOutput: (chunk) => onOutput?.(chunk.toString()) },
  );
  signal?.throwIfAborted();
  if (exitCode === 0) return;
  const errors = [...stderr.matchAll(/^npm (?:error|ERR!) (?!A complete log)(.+)/gm)].map(([, line]) => line);
  throw new HarnError(
    'install',
    `Cannot ${action}. npm says: ${oneLine(errors.join(' ') || `${spawnError ?? stderr}`, 400)}`,
    {
      hint: "Add --verbose for all of npm's output.",
    },
  );
}
