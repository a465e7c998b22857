import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, Plugin } from '@oclif/core';

/**
 * Makes each built-in adapter a real oclif plugin, so that it answers the same hook as an outside one.
 * `oclif.plugins` cannot do that: it matches names in `dependencies` only.
 */
export async function addBuiltInPlugins(config: Config): Promise<void> {
  const folder = join(config.root, 'dist', 'cli', 'adapters');
  const plugins = readdirSync(folder).map((id) => new Plugin({ root: join(folder, id), type: 'core' }));
  await Promise.all(plugins.map((plugin) => plugin.load()));
  for (const plugin of plugins) config.plugins.set(plugin.name, plugin);
}
