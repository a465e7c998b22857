import { createHash, createPrivateKey } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { createWorld } from '../support/world.js';

/** The path of a sample. fixtures/formats/README.md says what each is. */
export const sample = (...parts) => join(root, 'fixtures/formats', ...parts);

export const sampleJson = (...parts) => JSON.parse(readFileSync(sample(...parts), 'utf8'));

export const linesOf = (path) =>
  existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];

/** Made from 32 zero bytes. It guards nothing. */
export const sampleKey = createPrivateKey({
  key: Buffer.from(`302e020100300506032b657004220420${'00'.repeat(32)}`, 'hex'),
  format: 'der',
  type: 'pkcs8',
});

/** The host that sealed the samples. */
export function createSampleWorld() {
  const world = createWorld();
  const pem = sampleKey.export({ format: 'pem', type: 'pkcs8' });
  world.write(join(world.home, '.local/share/harn/signing-key.pem'), pem, 0o600);
  return world;
}

/** Enters a plugin in the list, as the first release's `harn plugins link` did. */
export function listPlugin(world, name, folder) {
  const oclif = { schema: 1, plugins: [{ name, type: 'link', root: folder }] };
  const list = { private: true, dependencies: {}, oclif };
  world.write(join(world.home, '.local/share/harn/package.json'), JSON.stringify(list));
}

/** The project in which a sample's `flow.mjs` ran, without the run. */
export function createSampleProject(name) {
  const world = createSampleWorld();
  listPlugin(world, 'harn-adapter-echo', sample('workflow-plugin'));
  world.program('echo-vendor', world.read(sample('workflow-plugin/vendor.cjs')));
  world.env.SAMPLE_SET = 'inherited';
  for (const file of ['a.gif', 'b.gif', 'sub/file']) world.write(file, `GIF89a ${file}`);
  cpSync(sample(name, 'flow.mjs'), world.path('flow.mjs'));
  world.git('add', '.');
  world.git('commit', '--quiet', '--message', 'Start');
  return { ...world, prompts: () => linesOf(join(world.home, 'prompts')) };
}

/** A killed run's lock names its host, and harn leaves another host's lock alone. */
function moveLocksToThisHost(folder) {
  const host = createHash('sha256').update(hostname()).digest('hex').slice(-8);
  for (const name of readdirSync(folder)) {
    renameSync(join(folder, name), join(folder, name.replace(/^lock-\w+/, `lock-${host}`)));
  }
}

/** A report of the first release, as it would be in this world. */
const printedIn = (world, ...parts) =>
  JSON.parse(readFileSync(sample(...parts), 'utf8').replaceAll('<project>', world.cwd));

/** That project with a stored run. `printed` is what the first release's `workflow show --json` said of it. */
export function restoreRun(name, run) {
  const world = createSampleProject(name);
  const printed = printedIn(world, name, `${run}.show.json`);
  const folder = world.path('.harnery/workflows', printed.runId);
  cpSync(sample(name, run), folder, { recursive: true });
  moveLocksToThisHost(folder);
  const workflow = async (...args) => (await world.harn(['workflow', ...args, '--json'])).json;
  return {
    ...world,
    printed,
    runId: printed.runId,
    workflow,
    resume: () => workflow('run', 'flow.mjs', '--resume', printed.runId),
    entries: () => linesOf(join(folder, 'journal.jsonl')).map((line) => JSON.parse(line)),
  };
}

/** Reports may gain fields, so this compares only those that `released` has, at any depth. */
export function expectAsReleased(actual, released) {
  expect(releasedPart(actual, released)).to.eql(released);
}

function releasedPart(actual, released) {
  if ([actual, released].some((value) => typeof value !== 'object' || value === null)) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => releasedPart(item, released[index]));
  return Object.fromEntries(
    Object.keys(released).map((key) => [key, releasedPart(actual[key], released[key])]),
  );
}
