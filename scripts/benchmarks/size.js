import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { codex } from '../../src/public/adapters.ts';
import { realVendor } from '../../test/support/model.js';
import { npm } from '../../test/support/npm.js';
import { createWorld } from '../../test/support/world.js';
import { succeed } from '../lib/measure.js';
import { root } from '../lib/project.js';

const USES = [
  ['--help'],
  ['adapter', 'list'],
  ['adapter', 'bench', '--json'],
  ['run', 'Go.', '--adapter', 'codex'],
  ['workflow', 'run', 'flow.mjs', '--adapter', 'codex'],
  ['plugins'],
];

/** Space on the disk, as `du` counts it. */
function kilobytes(folder) {
  const paths = readdirSync(folder, { recursive: true });
  return paths.reduce((sum, path) => sum + lstatSync(join(folder, path)).blocks / 2, 0);
}

export default async function measure() {
  const { world } = await realVendor(codex);
  const prefix = join(world.folder, 'global');
  // The scripted model is the first world's proxy, so npm gets one of its own.
  const installer = createWorld();
  await npm(installer, ['pack', '--pack-destination', world.folder], root);
  const tarball = readdirSync(world.folder).find((name) => name.endsWith('.tgz'));
  await npm(installer, ['install', '--global', '--prefix', prefix, join(world.folder, tarball)]);

  const fresh = kilobytes(prefix);
  world.write('flow.mjs', "export default ({ agent }) => agent('Go.');");
  for (const args of USES) await succeed(world.run(join(prefix, 'bin', 'harn'), args));
  return [
    { name: 'installed from npm pack', value: fresh / 1024, unit: 'MB', limit: 45 },
    { name: `growth after ${USES.length} commands`, value: kilobytes(prefix) - fresh, unit: 'KB', limit: 0 },
  ];
}
