import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { type Interfaces, Plugin } from '@oclif/core';
import { dataFolder } from '../../base/config/paths.js';

/**
 * Makes each built-in adapter a real oclif plugin, so that it answers the same hook as an outside one.
 * `oclif.plugins` cannot do that: it matches names in `dependencies` only. Then adds the operator's plugins.
 */
export async function addPlugins(config: Interfaces.Config): Promise<void> {
  const builtIn = join(config.root, 'dist', 'bundle', 'adapters');
  const plugins = readdirSync(builtIn, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => new Plugin({ root: join(builtIn, name), type: 'core' }));
  await Promise.all(plugins.map((plugin) => plugin.load()));
  for (const plugin of plugins) config.plugins.set(plugin.name, plugin);

  const folder = pluginFolder(config);
  if (!existsSync(join(folder, 'package.json'))) return;
  await (await import('./outside.js')).addOutsidePlugins(config, folder);
}

/** Where oclif keeps plugins, unless that is relative: the checkout that the operator is in could then supply them. */
export function pluginFolder({ dataDir }: Interfaces.Config): string {
  return isAbsolute(dataDir) ? dataDir : dataFolder(process.env);
}
