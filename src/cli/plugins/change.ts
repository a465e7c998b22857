import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Flags, type Interfaces } from '@oclif/core';
import type { Entry } from '../../plugins/list.js';
import type { Store } from '../../plugins/manage.js';
import type { PluginChange } from '../../plugins/schemas.js';
import { plain } from '../../text/plain.js';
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

/** The operator's plugins, managed with the npm that oclif's plugin brings, so none need be on PATH. */
export function openStore(config: Interfaces.Config, flags: { verbose?: boolean; force?: boolean }): Store {
  const plugins = config.getPluginsList();
  const oclifs = config.plugins.get('@oclif/plugin-plugins')?.root ?? config.root;
  const npmRoot = dirname(createRequire(join(oclifs, 'package.json')).resolve('npm/package.json'));
  return {
    folder: pluginFolder(config),
    reserved: plugins.filter(({ type }) => type === 'core').map(({ name }) => name),
    npm: {
      script: join(npmRoot, 'bin', 'npm-cli.js'),
      env: process.env,
      flags: [
        ...(flags.force ? ['--force'] : []),
        ...(config.npmRegistry ? ['--registry', config.npmRegistry] : []),
      ],
      signal: claimSignal(),
      onOutput: (text) => flags.verbose && process.stderr.write(plain(text)),
    },
  };
}

/** Loads plugins that were just added, as the next command will, and says what they give. */
export async function answerAdded(
  config: Interfaces.Config,
  action: 'installed' | 'linked',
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

export function answerChange(change: PluginChange): Answer {
  return {
    kind: 'plugin-change',
    report: change,
    text: async () => (await import('../render/plugin-change.js')).renderPluginChange(change),
  };
}
