import { type Interfaces, ModuleLoader } from '@oclif/core';
import { messageOf } from '../errors/harn-error.js';
import { HOOK_ARGUMENT } from '../registry/contribution.js';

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

async function callHook(plugin: Interfaces.Plugin, hook: Hook): Promise<unknown> {
  if (plugin.type === 'core') return (await importHook(plugin, hook))();
  const { callBounded, confine } = await import('./plugin-guard.js');
  return confine(plugin.name, async () => {
    const returned = await callBounded(await importHook(plugin, hook));
    // What it put off for a moment happens now, in time for the report.
    await new Promise((resolve) => setTimeout(resolve));
    return returned;
  });
}

async function importHook(plugin: Interfaces.Plugin, { target, identifier }: Hook): Promise<() => unknown> {
  const module = await ModuleLoader.load<Record<string, unknown> | undefined>(plugin, target).catch(
    (error: unknown) => {
      // oclif puts the path and a code of its own before Node's words, which name the path again.
      const cause = messageOf(error).replace(/^\[MODULE_NOT_FOUND\] .*? failed to load .*?: /, '');
      const own = cause.replace(/ imported from \S*\/dist\/cli\/.*|\nRequire stack:.*/s, '');
      throw new Error(
        `Importing ${target} failed: ${error instanceof SyntaxError ? 'SyntaxError: ' : ''}${own}`,
      );
    },
  );
  const exported = typeof module === 'function' && identifier === 'default' ? module : module?.[identifier];
  if (typeof exported === 'function') return () => exported(HOOK_ARGUMENT);
  throw new Error(`${target} has no ${identifier} export that is a function.`);
}
