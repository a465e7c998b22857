import { type Interfaces, ModuleLoader } from '@oclif/core';
import type { Settings } from '../config/settings.js';
import { messageOf } from '../errors/harn-error.js';
import { suggest } from '../errors/suggest.js';
import { contribute, HOOK_ARGUMENT, reportProblem } from '../registry/contribution.js';
import { createRegistry, type RegisteredAdapter, type Registry } from '../registry/registry.js';
import { warn } from './output.js';

const HOOK = 'harn:adapters';
const LOAD_LIMIT_MS = 5000;

/** The adapter of a turn that names none, unless the config does. */
export { DEFAULT_ADAPTER } from '../adapters/default.js';

/** Asks every plugin for its adapters. oclif's `runHook` is not used: it hides failures and cannot time out a hang. */
export async function loadRegistry(config: Interfaces.Config, settings: Settings): Promise<Registry> {
  // Built-in plugins come first, so that an outside one cannot take their ids.
  const rank = (plugin: Interfaces.Plugin): string => `${plugin.type === 'core' ? 0 : 1}${plugin.name}`;
  const plugins = config.getPluginsList().sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  const answers = await Promise.all(
    plugins.flatMap((plugin) =>
      (plugin.hooks[HOOK] ?? []).map((hook) =>
        callHook(plugin, hook).then(
          (returned) => ({ plugin, returned }),
          (error: unknown) => ({ plugin, failure: messageOf(error) }),
        ),
      ),
    ),
  );

  const registry = createRegistry([], settings);
  for (const answer of answers) {
    const identity = { name: answer.plugin.name, version: answer.plugin.version };
    if ('failure' in answer) reportProblem(registry, identity, answer.failure);
    else contribute(registry, identity, answer.returned);
  }
  const ids = registry.list({ all: true }).map(({ profile }) => profile.id);
  for (const id of Object.keys(settings.adapters).filter((name) => !ids.includes(name))) {
    warn(`The config names an unknown adapter "${id}". ${suggest(id, ids)}`);
  }
  return registry;
}

async function callHook(
  plugin: Interfaces.Plugin,
  hook: { target: string; identifier: string },
): Promise<unknown> {
  const call = async (): Promise<unknown> => {
    const module = await ModuleLoader.load<Record<string, unknown>>(plugin, hook.target);
    const exported = typeof module === 'function' ? module : module[hook.identifier];
    if (typeof exported !== 'function')
      throw new Error(`${hook.target} has no ${hook.identifier} function export.`);
    return exported(HOOK_ARGUMENT);
  };
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise((_, reject) => {
    timer = setTimeout(reject, LOAD_LIMIT_MS, new Error(`It did not load within ${LOAD_LIMIT_MS / 1000} s.`));
  });
  return Promise.race([call(), limit]).finally(() => clearTimeout(timer));
}

/** An adapter as `list` and `show` report it. */
export function listed({ profile, enabled, plugin }: RegisteredAdapter): object {
  return { ...profile, enabled, plugin };
}
