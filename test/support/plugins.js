import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/project.js';

const TEMPLATE = join(root, 'examples', 'adapter-plugin');

export const pluginFolder = (world) => join(world.home, '.local', 'share', 'harn');

/** The source of an expression for a valid adapter. `changes` and `profile` are source too, of more fields. */
export const adapterSource = (id, { changes = '', profile = '' } = {}) => `({
  profile: { id: ${JSON.stringify(id)}, displayName: 'A', binary: 'absent', installHint: 'No.', loginHint: 'No.',
    effortValues: [], capabilities: { invocation: { support: 'supported' } }, ${profile} },
  features: [],
  plan: ({ prompt }) => ({ args: [], input: prompt }),
  normalize: () => ({ receive: ({ text }) => ({ outcome: { text } }) }),
  fixture: { source: 'documentation', request: { prompt: 'Go.' }, output: [{ text: 'A.' }], expected: { text: 'A.' } },
  ${changes}
})`;

/** The source of a hook module that gives these adapters. */
export const hookSource = (...adapters) =>
  `export default () => ({ sdkRange: '^1.0.0', adapters: [${adapters.join(', ')}] });`;

/** Writes a plugin package, and returns its folder. Without `source`, the hook's file is missing. */
export function writePlugin(world, name, source, manifest = {}) {
  const folder = join(world.folder, 'plugins', name);
  const oclif = { hooks: { 'harn:adapters': './hook.js' } };
  world.write(
    join(folder, 'package.json'),
    JSON.stringify({ name, version: '1.0.0', type: 'module', oclif, ...manifest }),
  );
  if (source !== undefined) world.write(join(folder, 'hook.js'), source);
  return folder;
}

/** Writes a plugin and enters it in the list, as `harn plugins link` would, but without loading it. */
export function addPlugin(world, name, ...rest) {
  const folder = writePlugin(world, name, ...rest);
  const path = join(pluginFolder(world), 'package.json');
  const plugins = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).oclif.plugins : [];
  world.write(
    path,
    JSON.stringify({ oclif: { plugins: [...plugins, { name, type: 'link', root: folder }] } }),
  );
  return folder;
}

/** Scaffolds and links an adapter, puts its stand-in CLI on PATH, and returns the package's folder. */
export async function linkScaffold(world, id = 'acme') {
  const { json } = await world.harn(['adapter', 'new', id, '--json']);
  await world.harn(['plugins', 'link', json.dir, '--json']);
  symlinkSync(join(json.dir, 'stand-in.js'), join(world.bin, id));
  return json.dir;
}

/** Writes another build of the stand-in CLI, with each `[old, new]` replaced in its source, and returns its path. */
export function standInBuild(world, name, ...edits) {
  const edit = (source, [old, replacement]) => {
    if (!source.includes(old)) throw new Error(`The stand-in no longer holds: ${old}`);
    return source.replace(old, () => replacement);
  };
  const source = edits.reduce(edit, readFileSync(join(TEMPLATE, 'stand-in.js'), 'utf8'));
  return world.write(join(world.folder, 'builds', `${name}.mjs`), source, 0o755);
}
