import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { HarnError } from '../errors/harn-error.js';
import { blamePlugin, runningPlugin } from './plugins/faults.js';

/**
 * Keeps a workflow script, which runs in this process, from ending it or writing to its stdout. The signal aborts
 * with whatever would have ended it, so that the run can end its agents and seal a proof. It is never undone: a
 * script's timers go on firing while the report is printed.
 */
export function guardScript(): AbortSignal {
  const crash = new AbortController();
  const fail = (thrown: unknown): void => {
    if (!blamePlugin(thrown)) crash.abort(thrown ?? new Error('A promise was rejected and not handled.'));
  };
  process
    .removeAllListeners('uncaughtException')
    .on('uncaughtException', fail)
    .on('unhandledRejection', fail);
  process.once('beforeExit', () =>
    fail(
      new HarnError('script', 'The script waits for a promise that nothing is left to settle.', {
        hint: 'Look for a promise that is never resolved.',
      }),
    ),
  );
  const exit = process.exit;
  process.exit = (code) => {
    if (runningPlugin.getStore()) return exit(code);
    const error = new HarnError('script', `The script called process.exit(${code ?? ''}).`, {
      hint: 'Return to end a run, or throw to fail it.',
    });
    fail(error);
    throw error;
  };
  divertDescriptor();
  return crash.signal;
}

/** Node cannot move file descriptor 1, so the usual ways to it that pass by `process.stdout` are changed instead. */
function divertDescriptor(): void {
  for (const name of ['spawn', 'spawnSync', 'execSync', 'execFileSync']) {
    rewriteArguments(childProcess, name, (args) => args.map(withoutStdout));
  }
  rewriteArguments(childProcess, 'fork', (args) => {
    const options = args.find((arg) => typeof arg === 'object' && arg?.constructor === Object) ?? {};
    const { silent, stdio = silent ? 'pipe' : 'inherit' } = options as { silent?: boolean; stdio?: unknown };
    const diverted = withoutStdout({ ...options, stdio: stdio === 'inherit' ? [0, 2, 2, 'ipc'] : stdio });
    return [args[0], Array.isArray(args[1]) ? args[1] : [], diverted];
  });
  for (const name of ['write', 'writeSync', 'writeFile', 'writeFileSync', 'appendFile', 'appendFileSync']) {
    rewriteArguments(fs, name, ([file, ...rest]) => [
      file === 1 || file === '/dev/stdout' ? 2 : file,
      ...rest,
    ]);
  }
  syncBuiltinESMExports();
}

function withoutStdout(options: unknown): unknown {
  if (typeof options !== 'object' || options === null || !('stdio' in options)) return options;
  const stdio = options.stdio === 'inherit' ? [0, 1, 2] : options.stdio;
  if (!Array.isArray(stdio)) return options;
  const isStdout = (target: unknown, index: number): boolean =>
    target === 1 || target === process.stdout || (target === 'inherit' && index === 1);
  return { ...options, stdio: stdio.map((target, index) => (isStdout(target, index) ? 2 : target)) };
}

/** A proxy keeps the function's own properties, on which `util.promisify` relies. */
function rewriteArguments(module: object, name: string, rewrite: (args: unknown[]) => unknown[]): void {
  const proxy = new Proxy(Reflect.get(module, name), {
    apply: (original, self, args) => Reflect.apply(original, self, rewrite(args)),
  });
  Reflect.set(module, name, proxy);
}
