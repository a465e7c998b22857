import { Flags, type Interfaces } from '@oclif/core';
import { plain } from '../../base/text/plain.js';
import type { Entry } from '../../catalog/plugins/list.js';
import type { Store } from '../../catalog/plugins/manage.js';
import type { PluginChange } from '../../catalog/plugins/schemas.js';
import type { Answer } from '../harn-command.js';
import { claimSignal } from '../signals.js';
import { pluginFolder } from './add.js';
import { forgetFaults } from './faults.js';
import { registryOf } from './load-registry.js';
import { openPlugin } from './outside.js';

export const verboseFlag: Interfaces.BooleanFlag<boolean> = Flags.boolean({
  char: 'v',
  description: "Show npm's output, on stderr.",
});

/** The operator's plugins. */
export function openStore(config: Interfaces.Config, flags: { verbose?: boolean; force?: boolean }): Store {
  const plugins = config.getPluginsList();
  return {
    folder: pluginFolder(config),
    reserved: plugins.filter(({ type }) => type === 'core').map(({ name }) => name),
    npm: {
      env: process.env,
      npmFlags: [
        ...(flags.force ? ['--force'] : []),
        ...(config.npmRegistry ? ['--registry', config.npmRegistry] : []),
      ],
      signal: claimSignal(),
      onNpmOutput: (text) => flags.verbose && process.stderr.write(plain(text)),
    },
  };
}

/** Loads plugins that were just added, as the next command will, and says what they give. */
export async function answerAdded(
  config: Interfaces.Config,
  action: 'installed' | 'linked' | 'updated' | 'reinstalled',
  entries: readonly Entry[],
): Promise<Answer> {
  const all = new Map(config.plugins);
  for (const entry of entries) {
    forgetFaults(entry.name);
    const plugin = await openPlugin(pluginFolder(config), entry);
    if (plugin) all.set(entry.name, plugin);
    else all.delete(entry.name);
  }
  const registry = await registryOf([...all.values()]);
  const adapters = registry.list({ all: true });
  return answerChange({
    action,
    plugins: entries.map(({ name }) => ({
      name,
      version: all.get(name)?.version,
      adapters: adapters.filter(({ plugin }) => plugin.name === name).map(({ profile }) => profile.id),
    })),
    pluginProblems: registry.problems.filter(({ plugin }) => entries.some(({ name }) => name === plugin)),
  });
}

export function answerRemoved(entries: readonly Entry[]): Answer {
  return answerChange({
    action: 'uninstalled',
    plugins: entries.map(({ name }) => ({ name })),
    pluginProblems: [],
  });
}

function answerChange(change: PluginChange): Answer {
  return {
    kind: 'plugin-change',
    report: change,
    text: async () => (await import('../render/plugin-change.js')).renderPluginChange(change),
  };
}
