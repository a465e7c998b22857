import { join } from 'node:path';
import { type Interfaces, ModuleLoader } from '@oclif/core';
import { messageOf } from '../../base/errors/harn-error.js';
import { HOOK_ARGUMENT } from '../../catalog/registry/contribution.js';

const HOOK = 'harn:adapters';

type Hook = Interfaces.Plugin['hooks'][string][number];

/** What one hook returned, or why it did not. */
export type HookAnswer = { returned: unknown } | { failure: string };

/** Asks a plugin for its adapters. oclif's `runHook` is not used: it hides failures and cannot time out a hang. */
export async function askPlugin(plugin: Interfaces.Plugin): Promise<HookAnswer[]> {
  const hooks = plugin.hooks[HOOK] ?? [];
  // A plugin may exist for its commands, or for a hook of oclif's. With none of the three, a name is misspelt.
  const idle = plugin.commands.length === 0 && Object.keys(plugin.hooks).every((name) => /^harn/i.test(name));
  if (hooks.length === 0 && idle)
    return [{ failure: `Its package.json has no "${HOOK}" under oclif.hooks.` }];
  return Promise.all(
    hooks.map((hook) =>
      callHook(plugin, hook).then(
        (returned) => ({ returned }),
        (error: unknown) => ({ failure: messageOf(error) || 'It threw an error with no message.' }),
      ),
    ),
  );
}

async function callHook(plugin: Interfaces.Plugin, { target, identifier }: Hook): Promise<unknown> {
  const load = (): Promise<unknown> => ModuleLoader.load(plugin, target);
  const callerIn = (module: unknown): (() => unknown) => {
    const exported =
      typeof module === 'function' && identifier === 'default' ? module : Object(module)[identifier];
    if (typeof exported === 'function') return () => exported(HOOK_ARGUMENT);
    throw new Error(`${target} has no ${identifier} export that is a function.`);
  };
  if (plugin.type === 'core') return callerIn(await load())();

  const { callBounded, confine, loadBounded } = await import('./guard.js');
  return confine(plugin.name, async () => {
    const module = await loadBounded(join(plugin.root, target), load).catch((error: unknown) => {
      throw new Error(`Importing ${target} failed: ${importFailure(error)}`);
    });
    const returned = await callBounded(callerIn(module));
    // What it put off for a moment happens now, in time for the report.
    await new Promise((resolve) => setTimeout(resolve));
    return returned;
  });
}

/** Node's own words, without the path and code that oclif puts before them, or the place in harn that asked. */
function importFailure(error: unknown): string {
  if (error instanceof SyntaxError) return `SyntaxError: ${error.message}`;
  return messageOf(error)
    .replace(/^\[MODULE_NOT_FOUND\] .*? failed to load .*?: /, '')
    .replace(/ imported from \S*\/dist\/bundle\/.*|\nRequire stack:.*/s, '');
}
