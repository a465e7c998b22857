import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { plain } from '../../base/text/plain.js';
import { addFault, runningPlugin } from './faults.js';

const LIMIT_MS = 5000;
const TICK_MS = 100;
const TOO_SLOW = `It did not load within ${LIMIT_MS / 1000} s.`;

const guarded = new WeakSet<object>();

/**
 * Runs an outside plugin's code under a deadline, away from stdout and from `process.exit`. This guards against
 * mistakes and is no sandbox: a plugin is trusted code.
 */
export async function confine<T>(plugin: string, work: () => Promise<T>): Promise<T> {
  guardProcess();
  let timer: NodeJS.Timeout | undefined;
  // Ticks are counted and not time, so that a plugin is not blamed for the seconds in which another held the thread.
  const deadline = new Promise<never>((_, reject) => {
    let ticks = 0;
    timer = setInterval(() => ++ticks * TICK_MS >= LIMIT_MS && reject(new Error(TOO_SLOW)), TICK_MS);
  });
  return Promise.race([runningPlugin.run(plugin, work), deadline]).finally(() => clearInterval(timer));
}

/** Calls a function, and ends it if it spins past the deadline, which no timer can do. */
export function callBounded(call: () => unknown): unknown {
  try {
    return runInNewContext('call()', { call }, { timeout: LIMIT_MS, displayErrors: false });
  } catch (error) {
    const spun = (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    throw spun ? new Error(TOO_SLOW) : error;
  }
}

/**
 * Loads a module with `require` where Node can, since nothing can end an `import` that spins, not even Ctrl-C.
 * `otherwise` loads the rest, such as a module with a top-level `await`.
 */
export async function loadBounded(path: string, otherwise: () => Promise<unknown>): Promise<unknown> {
  try {
    return callBounded(() => createRequire(path)(path));
  } catch (error) {
    const code = String((error as NodeJS.ErrnoException | undefined)?.code);
    if (/^(ERR_REQUIRE_|ERR_INTERNAL_ASSERTION|MODULE_NOT_FOUND)/.test(code)) return otherwise();
    throw error;
  }
}

/** A command replaces `process.stdout.write` when it starts, so this looks again each time. */
function guardProcess(): void {
  intercept(process, 'exit', (_plugin, [code = '']) => {
    throw new Error(`It called process.exit(${code}).`);
  });
  intercept(process.stdout, 'write', (plugin, [chunk, ...rest]) => {
    const text = plain(chunk instanceof Uint8Array ? Buffer.from(chunk).toString() : String(chunk));
    addFault(plugin, `It printed to stdout, which is harn's alone: ${text.slice(0, 80)}`);
    return Reflect.apply(process.stderr.write, process.stderr, [text, ...rest]);
  });
}

function intercept(owner: object, name: string, instead: (plugin: string, args: unknown[]) => unknown): void {
  const original = Reflect.get(owner, name);
  if (guarded.has(original)) return;
  const guard = (...args: unknown[]): unknown => {
    const plugin = runningPlugin.getStore();
    return plugin === undefined ? Reflect.apply(original, owner, args) : instead(plugin, args);
  };
  guarded.add(guard);
  Reflect.set(owner, name, guard);
}
