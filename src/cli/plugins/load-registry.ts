import type { Interfaces } from '@oclif/core';
import type { Settings } from '../../base/config/settings.js';
import { suggest } from '../../base/errors/suggest.js';
import { contribute, reportProblem } from '../../catalog/registry/contribution.js';
import {
  createRegistry,
  type RegisteredAdapter,
  type Registry,
  type RegistryOptions,
} from '../../catalog/registry/registry.js';
import { rememberPins } from '../../catalog/releases/pins.js';
import { keepKeysSecret } from '../../turn/billing.js';
import { warn } from '../output/output.js';
import { watchFaults } from './faults.js';
import { askPlugin } from './hook.js';

/** The adapter of a turn that names none, unless the config does. */
export { DEFAULT_ADAPTER } from '../../adapters/default.js';

/** The registry of a command: every plugin's adapters, as the config has them. */
export async function loadRegistry(config: Interfaces.Config, settings: Settings): Promise<Registry> {
  const registry = await registryOf(config.getPluginsList(), settings);
  rememberPins(settings, process.env);
  const profiles = registry.list({ all: true }).map(({ profile }) => profile);
  keepKeysSecret(profiles, process.env);
  const ids = profiles.map(({ id }) => id);
  for (const id of Object.keys(settings.adapters).filter((name) => !ids.includes(name))) {
    warn(`The config names an unknown adapter "${id}". ${suggest(id, ids)}`);
  }
  return registry;
}

/** For a command whose report does not list them. */
export function warnOfProblems({ problems }: Registry): void {
  for (const { plugin, message } of problems) warn(`The plugin ${plugin} has a problem: ${message}`);
}

/** For a command that stores a person's text and needs no adapter. */
export async function hideKeys(config: Interfaces.Config): Promise<void> {
  const registry = await registryOf(config.getPluginsList());
  keepKeysSecret(
    registry.list({ all: true }).map(({ profile }) => profile),
    process.env,
  );
}

export async function registryOf(plugins: Interfaces.Plugin[], options?: RegistryOptions): Promise<Registry> {
  // Built-in plugins come first, so that an outside one cannot take a reserved id. The sort keeps the others in the
  // order of their installation, so a new plugin cannot take an older one's id either.
  const isOutside = (plugin: Interfaces.Plugin): number => Number(plugin.type !== 'core');
  const ranked = plugins.toSorted((a, b) => isOutside(a) - isOutside(b));
  const asked = await Promise.all(
    ranked.map(async (plugin) => ({ plugin, answers: await askPlugin(plugin) })),
  );

  const registry = createRegistry([], options);
  for (const { plugin, answers } of asked) {
    const identity = { name: plugin.name, version: plugin.version };
    for (const answer of answers) {
      if ('failure' in answer) reportProblem(registry, identity, answer.failure);
      else contribute(registry, identity, answer.returned);
    }
  }
  watchFaults((fault) => registry.problems.push(fault));
  registry.problems.sort((a, b) => Number(a.plugin > b.plugin) - Number(a.plugin < b.plugin));
  return registry;
}

/** An adapter as `list` and `show` report it. */
export function listed({ profile, enabled, plugin, release }: RegisteredAdapter): object {
  return { ...profile, enabled, plugin, release };
}
