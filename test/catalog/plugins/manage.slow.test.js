import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from 'chai';
import { listenOnLoopback } from '../../../src/lab/model/loopback.ts';
import { adapterSource, hookSource, pluginFolder, writePlugin } from '../../support/plugins.js';
import { createWorld, defer, HARN } from '../../support/world.js';

const giving = (id) => hookSource(adapterSource(id));

/** Packs a plugin as npm would, into the project's `out` folder. */
async function pack(world, name, source, manifest) {
  const folder = writePlugin(world, name, source, manifest);
  world.write('out/.keep', '');
  const path = world.path('out', `${name}.tgz`);
  await world.run('tar', ['-czf', path, '-C', join(folder, '..'), name]);
  return path;
}

/** A registry on loopback that holds one version of one package. */
async function serve(world, name, tarball, version = '1.0.0') {
  const bytes = readFileSync(tarball);
  const server = createServer(({ url }, response) => {
    const dist = {
      tarball: `${world.env.npm_config_registry}/package.tgz`,
      shasum: createHash('sha1').update(bytes).digest('hex'),
    };
    const versions = { [version]: { name, version, dist } };
    if (url === '/package.tgz') response.end(bytes);
    else if (url === `/${name}`)
      response.end(JSON.stringify({ name, 'dist-tags': { latest: version }, versions }));
    else response.writeHead(404).end('{}');
  });
  const { origin, close } = await listenOnLoopback(server);
  defer(close);
  world.env.npm_config_offline = 'false';
  world.env.npm_config_registry = origin;
}

describe('harn plugins', () => {
  let world;
  const plugins = (...args) => world.harn(['plugins', ...args, '--json']);
  const outsideIds = async () =>
    (await world.harn(['adapter', 'list', '--json'])).json.adapters
      .filter(({ plugin }) => !plugin.name.startsWith('@harn/'))
      .map(({ id }) => id);
  beforeEach(() => {
    world = createWorld({ git: false });
    // No test reaches a registry that it did not start.
    world.env.npm_config_offline = 'true';
  });

  it('installs tarballs by any form of path, and needs none of them afterwards', async () => {
    const forms = {
      a: () => 'out/a.tgz',
      b: (path) => path,
      c: () => 'file:out/c.tgz',
      d: (path) => `file://${path}`,
    };
    const typed = [];
    for (const [name, form] of Object.entries(forms)) typed.push(form(await pack(world, name, giving(name))));
    const { code, json, stderr } = await plugins('install', ...typed);
    expect({ code, stderr, problems: json.pluginProblems }).to.eql({ code: 0, stderr: '', problems: [] });
    expect(json.plugins[0]).to.eql({ name: 'a', version: '1.0.0', adapters: ['a'] });

    rmSync(world.path('out'), { recursive: true });
    expect((await plugins('uninstall', 'b')).json).to.deep.include({
      action: 'uninstalled',
      plugins: [{ name: 'b' }],
    });
    expect(await outsideIds()).to.eql(['a', 'c', 'd']);
    expect(existsSync(join(pluginFolder(world), 'node_modules', 'b'))).to.equal(false);
    expect(readdirSync(join(pluginFolder(world), 'tarballs'))).to.have.length(3);
  });

  it('takes a tarball that was packed anew under the same name', async () => {
    await plugins('install', await pack(world, 'one', giving('before')));
    const { json } = await plugins(
      'install',
      await pack(world, 'one', giving('after'), { version: '1.1.0' }),
    );
    expect(json.plugins).to.eql([{ name: 'one', version: '1.1.0', adapters: ['after'] }]);
  });

  it('installs by name, and keeps that version when another cannot be had', async () => {
    await serve(world, 'named', await pack(world, 'named', giving('named')));
    expect((await plugins('install', 'named')).code).to.equal(0);
    for (const [specifier, cause] of [
      ['named@9.9.9', /No matching version/],
      ['absent', /404/],
    ]) {
      const { code, json } = await plugins('install', specifier);
      expect({ code, error: json.error.code }).to.eql({ code: 2, error: 'install' });
      expect(json.error.message).to.match(cause);
    }
    expect(await outsideIds()).to.eql(['named']);
    expect((await world.harn(['plugins', 'update'])).code).to.equal(0);
    expect((await world.harn(['plugins'])).stdout).to.equal('named 1.0.0\n');
  });

  it('updates to the newest version, but for a plugin that was installed by its version', async () => {
    await serve(world, 'named', await pack(world, 'named', giving('old')));
    await plugins('install', 'named@1.0.0');
    expect((await plugins('update')).json.plugins).to.eql([
      { name: 'named', version: '1.0.0', adapters: ['old'] },
    ]);
    expect((await world.harn(['plugins'])).stdout).to.equal('named 1.0.0 (1.0.0)\n');
    await plugins('install', 'named');
    await serve(world, 'named', await pack(world, 'named', giving('new'), { version: '2.0.0' }), '2.0.0');
    expect((await plugins('update')).json.plugins).to.eql([
      { name: 'named', version: '2.0.0', adapters: ['new'] },
    ]);
  });

  it('lists and inspects plugins as arrays of records', async () => {
    const folder = writePlugin(world, 'linked', giving('linked'), {
      dependencies: { here: '^1', absent: '2' },
    });
    world.write(join(folder, 'node_modules/here/package.json'), '{ "version": "1.2.3" }');
    await plugins('link', folder);
    const records = async (...args) =>
      JSON.parse(
        (await world.run(process.execPath, [HARN, 'plugins', ...args, '--json'], { cwd: folder })).stdout,
      );
    const record = { name: 'linked', version: '1.0.0', type: 'link', root: folder };
    const all = await records();
    expect(all.at(-1)).to.include(record);
    expect(all.map(({ name }) => name)).to.include.members(['harn', '@harn/adapter-codex']);
    const deps = { here: { from: '^1', version: '1.2.3' } };
    expect((await records('inspect'))[0]).to.deep.include({ ...record, deps });
    expect((await world.harn(['plugins', 'inspect', 'linked', '-v'])).stdout).to.include(
      `here ^1 => 1.2.3 ${folder}/node_modules/here`,
    );
    expect((await world.harn(['plugins'])).stdout).to.equal(`linked 1.0.0 (link) ${folder}\n`);
    expect((await world.harn(['plugins', '--core'])).stdout).to.include('@harn/adapter-codex 1.0.0 (core)\n');
  });

  it('reinstalls what it can, keeps the rest in the list, and removes all on a reset', async () => {
    await serve(world, 'named', await pack(world, 'named', giving('named')));
    await plugins('install', 'named', await pack(world, 'packed', giving('packed')));
    const folder = writePlugin(world, 'linked', giving('linked'));
    await plugins('link', folder);
    rmSync(world.path('out'), { recursive: true });

    await serve(world, 'other', await pack(world, 'other', ''));
    const { code, json, stderr } = await plugins('reset', '--hard', '--reinstall');
    expect({ code, names: json.plugins.map(({ name }) => name) }).to.eql({
      code: 0,
      names: ['packed', 'linked'],
    });
    expect(stderr).to.match(/Cannot install named@latest.*404/);
    expect(await outsideIds()).to.eql(['linked', 'packed']);

    expect((await plugins('reset')).json.plugins).to.eql([
      { name: 'named' },
      { name: 'packed' },
      { name: 'linked' },
    ]);
    expect(readdirSync(pluginFolder(world))).to.eql([]);
    expect(readdirSync(folder)).to.have.members(['hook.js', 'package.json']);
  });

  it('says when npm is missing, loses nothing, and still links and resets', async () => {
    const tarball = await pack(world, 'packed', giving('packed'));
    await plugins('install', tarball);
    world.env.PATH = world.bin;
    for (const args of [
      ['install', tarball],
      ['uninstall', 'packed'],
      ['reset', '--reinstall'],
    ]) {
      const { code, json } = await plugins(...args);
      expect({ code, error: json.error.code }).to.eql({ code: 2, error: 'install' });
      expect(json.error.message).to.include('npm is not on PATH');
    }
    await plugins('link', writePlugin(world, 'linked', giving('linked')));
    expect(await outsideIds()).to.eql(['linked', 'packed']);
    await plugins('reset');
    expect(await outsideIds()).to.eql([]);
  });

  it('refuses a package that is no plugin, before its install script runs', async () => {
    const scripts = { postinstall: `touch '${world.path('ran')}'` };
    const { code, json } = await plugins(
      'install',
      await pack(world, 'other', '', { oclif: undefined, scripts }),
    );
    expect(code).to.equal(2);
    expect(json.error.message).to.match(/other\.tgz is not a harn plugin.*"oclif"/);
    expect([world.path('ran'), pluginFolder(world)].filter(existsSync)).to.eql([]);
  });

  it('names the plugins that were installed before the one that failed', async () => {
    const tarballs = [await pack(world, 'first', giving('first')), world.write('out/bad.tgz', 'no archive')];
    const { code, json } = await plugins('install', ...tarballs);
    expect({ code, ids: await outsideIds() }).to.eql({ code: 2, ids: ['first'] });
    expect(json.error.message).to.include('bad.tgz');
    expect(json.error.hint).to.include('Installed before that: first.');
  });

  it('links a folder, sees its edits, and unlinks it by path without touching it', async () => {
    const folder = writePlugin(world, 'linked', giving('first'));
    expect(await world.harn(['plugins', 'link'], { cwd: folder })).to.include({ code: 0, stderr: '' });
    writePlugin(world, 'linked', giving('second'));
    expect(await outsideIds()).to.eql(['second']);
    expect((await plugins('unlink', folder)).code).to.equal(0);
    expect(await outsideIds()).to.eql([]);
    expect(readdirSync(folder)).to.have.members(['hook.js', 'package.json']);
  });

  it("fetches a linked plugin's dependencies, unless told not to", async () => {
    await serve(world, 'helper', await pack(world, 'helper', '', { main: 'hook.js' }));
    const folder = writePlugin(world, 'needy', `import 'helper'; ${giving('needy')}`, {
      dependencies: { helper: '1' },
    });
    const [problem] = (await plugins('link', folder, '--no-install')).json.pluginProblems;
    expect(problem.message).to.match(/Cannot find package 'helper'/);
    expect((await plugins('link', folder)).json.plugins[0].adapters).to.eql(['needy']);
  });

  it('reports no old problem for a plugin that is linked again from another folder', async () => {
    const old = writePlugin(world, 'old', giving('moved'), { name: 'moved' });
    await plugins('link', old);
    rmSync(old, { recursive: true });
    expect((await plugins('link', writePlugin(world, 'moved', giving('moved')))).json.pluginProblems).to.eql(
      [],
    );
  });

  it('answers bad input with exit 2 and one small error object', async () => {
    world.write('broken.tgz', 'Not a tarball.');
    world.write('empty/.keep', '');
    await plugins('link', writePlugin(world, 'present', giving('present')));
    for (const [args, said] of [
      [['install', 'missing.tgz'], /no file .*missing\.tgz/],
      [['install', 'broken.tgz'], /TAR_BAD_ARCHIVE/],
      [['install', './empty'], /is a folder.*plugins link/],
      [['install'], /Missing 1 required arg/],
      [['link', 'empty'], /no package\.json/],
      [['link', 'broken.tgz'], /not a folder.*plugins install/],
      [['link', writePlugin(world, 'harn', giving('x'))], /name of a part of harn/],
      [['uninstall', 'presnet'], /Did you mean "present"/],
      [['instal', 'x'], /Did you mean "harn plugins install"/],
      [['--coer'], /Did you mean --core/],
      [['inspect', 'absent'], /absent not installed/],
    ]) {
      const { code, json, stdout } = await plugins(...args);
      expect(code, args.join(' ')).to.equal(2);
      expect(`${json.error.message} ${json.error.hint}`).to.match(said);
      expect(stdout.length).to.be.below(1000);
    }
    expect(await outsideIds()).to.eql(['present']);
  });
});
