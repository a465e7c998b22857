import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/project.js';
import { withoutMounts } from './lab.js';
import { startRegistry } from './npm-registry.js';
import { addPlugin, standInBuild } from './plugins.js';
import { createWorld } from './world.js';

const ADAPTER = { npmPackage: { name: 'acme-cli' }, profile: { binary: 'acme' } };

/** Edits for a release of the stand-in CLI. */
export const NO_SESSION = ['session: randomUUID()', 'thread: randomUUID()'];
export const NO_MODEL = [
  'JSON.stringify({ model, messages })',
  "JSON.stringify({ model: 'fixed', messages })",
];
export const refusing = (words) => [
  'if (!AGENT_BASE_URL)',
  `return { type: 'error', text: ${JSON.stringify(words)} };\nif (false)`,
];

/**
 * A machine with the example adapter as `acme`, whose stand-in CLI is on a registry of its own. `publish` adds a
 * release with some edits to its source, and `publishBroken` one that does not start. `started()` lists the releases
 * that ran a turn since it was last called.
 */
export async function standInReleases() {
  const world = withoutMounts(createWorld());
  const registry = await startRegistry(world);
  const example = pathToFileURL(join(root, 'examples', 'adapter-plugin', 'index.js'));
  addPlugin(
    world,
    'harn-adapter-acme',
    `import example from '${example}';
    export default (host) => {
      const { sdkRange, adapters: [adapter] } = example(host);
      const profile = { ...adapter.profile, id: 'acme', binary: 'acme' };
      return { sdkRange, adapters: [{ ...adapter, profile, npmPackage: { name: 'acme-cli' } }] };
    };`,
  );
  const log = world.write(join(world.folder, 'started'), '');
  return {
    world,
    registry,
    publish(version, ...edits) {
      const script = `echo ${version} >> ${log}; exec node ${standInBuild(world, version, ...edits)} "$@"`;
      registry.release(ADAPTER, version, { script });
    },
    publishBroken: (version) => registry.release(ADAPTER, version, { files: { cli: '#!/bin/sh\nexit 1\n' } }),
    started() {
      const versions = [...new Set(world.read(log).split('\n').filter(Boolean))];
      world.write(log, '');
      return versions;
    },
  };
}
