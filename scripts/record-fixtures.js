// Records each built-in adapter's fixture from its pinned CLI with `harn adapter record`, in an environment built
// from nothing. Name adapters as arguments to record only those. Review the diff before committing it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cleanEnvironment, linkTools } from './lib/clean-environment.js';
import { build, installDependencies, installVendors, pinOf, root, step, vendorBin } from './lib/project.js';

installDependencies();
build();
const { builtInAdapters } = await import('../dist/bundle/public/adapters.js');

const recordable = new Map(
  builtInAdapters.filter(({ redirect }) => redirect).map((adapter) => [adapter.profile.id, adapter]),
);
const ids = process.argv.length > 2 ? process.argv.slice(2) : [...recordable.keys()];
const unknown = ids.find((id) => !recordable.has(id));
if (unknown)
  throw new Error(`Cannot record "${unknown}". Choose from: ${[...recordable.keys()].join(', ')}.`);

const folder = mkdtempSync(join(tmpdir(), 'harn-f-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const tools = linkTools(join(folder, 'tools'));
for (const id of ids) {
  const vendors = pinOf(recordable.get(id).npmPackage.name).set;
  installVendors(vendors);
  const env = cleanEnvironment(folder, [vendorBin(vendors), tools]);
  const output = join(root, 'src', 'adapters', id, 'fixture.json');
  step(process.execPath, [join(root, 'bin', 'run.js'), 'adapter', 'record', id, '--output', output], {
    cwd: env.HOME,
    env,
  });
}
