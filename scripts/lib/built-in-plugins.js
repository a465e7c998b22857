import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Makes an oclif plugin, in a folder named by its id, of each adapter that `index.js` in `folder` exports. */
export async function writeBuiltInPlugins(folder) {
  const adapters = await import(pathToFileURL(join(folder, 'index.js')));
  for (const [name, { profile }] of Object.entries(adapters)) {
    const manifest = {
      name: `@harn/adapter-${profile.id}`,
      version: '1.0.0',
      description: `The ${profile.displayName} adapter for harn`,
      private: true,
      type: 'module',
      oclif: { hooks: { 'harn:adapters': './plugin.js' } },
    };
    mkdirSync(join(folder, profile.id));
    writeFileSync(join(folder, profile.id, 'package.json'), `${JSON.stringify(manifest, undefined, 2)}\n`);
    writeFileSync(
      join(folder, profile.id, 'plugin.js'),
      `import { ${name} } from '../index.js';
export default ({ sdkVersion }) => ({ sdkRange: sdkVersion, adapters: [${name}] });\n`,
    );
  }
}
