import { HarnError } from '../errors/harn-error.js';
import type { Environment } from '../process/launch.js';
import { run } from '../process/run.js';
import { oneLine } from '../text/plain.js';

export interface Npm {
  /** npm's entry script. */
  script: string;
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

/** Runs npm on the package in `folder`. `action` completes "Cannot …" if it fails. */
export async function runNpm(
  npm: Npm,
  folder: string,
  args: readonly string[],
  action: string,
): Promise<void> {
  const { script, env, flags, signal, onOutput } = npm;
  const { exitCode, stderr, spawnError } = await run(
    process.execPath,
    [script, '--prefix', folder, ...LOCAL, ...QUIET, ...flags, ...args],
    { cwd: folder, env, signal, onOutput: (chunk) => onOutput?.(chunk.toString()) },
  );
  signal?.throwIfAborted();
  if (exitCode === 0) return;
  const errors = [...stderr.matchAll(/^npm error (?!A complete log)(.+)/gm)].map(([, line]) => line);
  throw new HarnError(
    'install',
    `Cannot ${action}. npm says: ${oneLine(errors.join(' ') || `${spawnError ?? stderr}`, 400)}`,
    {
      hint: "Add --verbose for all of npm's output.",
    },
  );
}
