import { AsyncLocalStorage } from 'node:async_hooks';
import { messageOf } from '../../base/errors/harn-error.js';
import { oneLine } from '../../base/text/plain.js';
import type { PluginProblem } from '../../catalog/registry/registry.js';
import { warn } from '../output/output.js';

/** The name of the outside plugin whose code is running. It follows the timers and promises that the code starts. */
export const runningPlugin: AsyncLocalStorage<string> = new AsyncLocalStorage();

// Faults belong to the process: they come before there is a registry, and after its report is printed.
let faults: PluginProblem[] = [];
const watchers: ((fault: PluginProblem) => void)[] = [];

/** Returns false for a fault that is already known, as that of a timer which keeps firing is. */
export function addFault(plugin: string, text: string): boolean {
  const message = oneLine(text, 400);
  const kindOf = (said: string): string | undefined => said.split(':')[0];
  if (faults.some((known) => known.plugin === plugin && kindOf(known.message) === kindOf(message)))
    return false;
  faults.push({ plugin, message });
  for (const watcher of watchers) watcher({ plugin, message });
  return true;
}

/** For a plugin that has just been replaced. */
export function forgetFaults(plugin: string): void {
  faults = faults.filter((fault) => fault.plugin !== plugin);
}

/** Calls back with every fault so far, and with each later one. */
export function watchFaults(watcher: (fault: PluginProblem) => void): void {
  faults.forEach(watcher);
  watchers.push(watcher);
}

/** For a handler of uncaught errors: if this one is an outside plugin's, notes it, and the command can go on. */
export function blamePlugin(thrown: unknown): boolean {
  const plugin = runningPlugin.getStore();
  if (plugin === undefined) return false;
  const message = `It failed in the background: ${oneLine(messageOf(thrown))}`;
  if (addFault(plugin, message)) runningPlugin.exit(() => warn(`${plugin}: ${message}`));
  return true;
}
