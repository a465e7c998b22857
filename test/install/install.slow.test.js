import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { typecheckConsumer } from '../support/consumer.js';
import { expectTestingExport } from '../support/mock.js';
import { needsVendors } from '../support/needs.js';
import { commitCopy, npm } from '../support/npm.js';
import { createWorld, parseReport } from '../support/world.js';

const pinnedIn = (set) =>
  Object.keys(JSON.parse(readFileSync(join(root, 'fixtures', set, 'package.json'))).dependencies ?? {});
const VENDOR_SETS = readdirSync(join(root, 'fixtures')).filter((name) => name.startsWith('vendors'));
const PACKAGES = ['esbuild', ...VENDOR_SETS.flatMap(pinnedIn).map((name) => name.split('/')[0])];
/** One of harn's own folders may have a package's name, as that of the adapter `cline` does. */
const isUnwanted = (path) =>
  VENDOR_SETS.includes(basename(path)) || PACKAGES.some((name) => path.endsWith(`node_modules/${name}`));

/** Installs harn, removes `leftover` so that nothing can lean on it, and gives a way to run the installed command. */
async function install(world, specifier, { global, leftover }) {
  const prefix = global ? join(world.folder, 'global') : world.cwd;
  if (!global) world.write('package.json', '{ "private": true }');
  await npm(world, ['install', '--prefix', prefix, ...(global ? ['-g', '--install-links'] : []), specifier]);
  if (leftover) rmSync(leftover, { recursive: true });

  expect(readdirSync(prefix, { recursive: true }).filter(isUnwanted)).to.eql([]);
  const command = join(prefix, global ? 'bin' : 'node_modules/.bin', 'harn');
  return async (...args) => {
    const result = await world.run(command, [...args, '--json']);
    expect(result.code, result.stdout + result.stderr).to.equal(0);
    return parseReport(result);
  };
}

async function expectRehearsal(harn) {
  const { results } = await harn(
    'adapter',
    'rehearse',
    'codex',
    '--dimension',
    'finalResult',
    '--dimension',
    'sessionId',
  );
  const rehearsed = results.filter(({ basis, verdict }) => basis === 'rehearsed' && verdict === 'supported');
  expect(rehearsed.map(({ dimension }) => dimension)).to.eql(['finalResult', 'sessionId']);
}

async function pack() {
  const world = createWorld();
  const copy = commitCopy(world);
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  await npm(world, ['pack', '--pack-destination', world.cwd], copy);
  return world.path(readdirSync(world.cwd).find((name) => name.endsWith('.tgz')));
}

async function fromGit(world, global) {
  const leftover = commitCopy(world);
  await expectRehearsal(await install(world, `git+${pathToFileURL(leftover)}`, { global, leftover }));
}

const ROUTES = {
  async 'from npm pack into a project, where its types compile, its embedding example runs, and a script in TypeScript shares its HarnError'(
    world,
    tarball,
  ) {
    const harn = await install(world, await tarball, { global: false });
    await expectRehearsal(harn);
    expect(await typecheckConsumer(world)).to.include({ code: 0, stdout: '' });
    await expectTestingExport(world);
    const imports = world.write('imports.mjs', "import 'harn'; import 'harn/adapters'; import 'harn/sdk';");
    expect(await world.run('node', [imports])).to.include({ code: 0, stderr: '' });
    expect((await world.run('node', ['consumer/embedding/host.js'])).stdout).to.include(
      'plain-agent finalResult',
    );
    const script = world.write(
      'flow.ts',
      `import { HarnError, type WorkflowContext } from 'harn';
      export default ({ agent }: WorkflowContext) =>
        agent('Go.', { adapter: 'missing' }).catch((error) => ({ code: error.code, same: error instanceof HarnError }));`,
    );
    const run = await world.run(world.path('node_modules/.bin/harn'), ['workflow', 'run', script, '--json']);
    expect(parseReport(run).result).to.eql({ code: 'unknown_adapter', same: true });
  },
  async 'from npm pack globally, where a plugin is scaffolded, packed, installed, benched and uninstalled'(
    world,
    tarball,
  ) {
    const harn = await install(world, await tarball, { global: true });
    await expectRehearsal(harn);

    const { dir } = await harn('adapter', 'new', 'acme');
    await npm(world, ['pack', dir]);
    rmSync(dir, { recursive: true });
    await harn('plugins', 'install', 'harn-adapter-acme-0.1.0.tgz');
    const { results, pluginProblems } = await harn('adapter', 'bench', 'acme');
    expect(pluginProblems).to.eql([]);
    expect(results.find(({ dimension }) => dimension === 'finalResult')).to.include({ verdict: 'supported' });
    await harn('plugins', 'uninstall', 'harn-adapter-acme');
    expect((await harn('adapter', 'list')).adapters.map(({ id }) => id)).not.to.include('acme');
  },
  'from a git URL into a project': (world) => fromGit(world, false),
  'from a git URL globally': (world) => fromGit(world, true),
};

describe('harn brings no vendor CLI, and rehearses outside its checkout, when installed', function () {
  this.timeout(900_000);
  const runs = {};
  let settled;

  // Each route is slow and mostly waits for npm, so the first test runs all at once, and each gives the outcome of one.
  function runAll() {
    const tarball = pack();
    for (const [title, route] of Object.entries(ROUTES))
      runs[title] = route(createWorld({ vendors: true }), tarball);
    return Promise.allSettled(Object.values(runs));
  }

  for (const title of Object.keys(ROUTES)) {
    it(title, async () => {
      needsVendors();
      settled ??= runAll();
      await settled;
      await runs[title];
    });
  }
});
