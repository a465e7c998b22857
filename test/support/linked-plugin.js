import { join } from 'node:path';

/** Links a plugin whose one adapter is `expression`, in which the built-in `cursor` adapter is in scope. */
export function installPlugin(world, expression) {
  const root = join(world.folder, 'plugin');
  const manifest = {
    name: 'harn-test-plugin',
    version: '1.0.0',
    type: 'module',
    oclif: { hooks: { 'harn:adapters': './hook.js' } },
  };
  world.write(join(root, 'package.json'), JSON.stringify(manifest));
  world.write(
    join(root, 'hook.js'),
    `import { cursor } from '${new URL('../../dist/bundle/public/adapters.js', import.meta.url)}';
    export default () => ({ sdkRange: '^1', adapters: [${expression}] });`,
  );
  const plugins = [{ name: manifest.name, type: 'link', root }];
  world.write(
    join(world.home, '.local/share/harn/package.json'),
    JSON.stringify({ oclif: { schema: 1, plugins } }),
  );
}
