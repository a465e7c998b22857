import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { openRelease } from '../../../src/catalog/releases/choose.ts';
import { cachedReleases, pruneCache } from '../../../src/catalog/releases/eviction.ts';
import { isBrokenRelease } from '../../../src/catalog/releases/npm.ts';
import { listReleases } from '../../../src/catalog/releases/versions.ts';
import { claudeCode } from '../../../src/public/adapters.ts';
import { rejection } from '../../support/model.js';
import { pin, startRegistry } from '../../support/npm-registry.js';
import { createWorld, defer, HARN, until } from '../../support/world.js';

const NAME = claudeCode.npmPackage.name;
const PART = `part-${process.platform}-${process.arch}`;
const INSTALL = [HARN, 'adapter', 'install'];

async function machine() {
  const world = createWorld();
  const registry = await startRegistry(world);
  const steps = [];
  const options = { env: world.env, onInstall: (step) => steps.push(step) };
  const slot = (version) => join(world.home, '.cache/harn/releases/claude-code', version);
  return {
    world,
    registry,
    steps,
    options,
    slot,
    cached: () => cachedReleases(world.env).map(({ version }) => version),
    leftovers: (version) => readdirSync(slot(version)).filter((name) => !['files', 'users'].includes(name)),
    async open(named) {
      const release = await openRelease(claudeCode, named, options);
      defer(release.close);
      return release;
    },
  };
}

function publishWithParts(registry, version) {
  const optionalDependencies = { [PART]: version, 'part-win32-ia32': version };
  registry.publish({ name: PART, version, os: [process.platform] }, { big: 'x'.repeat(3e6) });
  registry.publish({ name: 'part-win32-ia32', version, os: ['win32'] }, { big: 'x'.repeat(2e6) });
  registry.release(claudeCode, version, { manifest: { optionalDependencies } });
}

describe('installing a release', () => {
  it('lists versions in order, with prereleases and platform builds apart', async () => {
    const { registry, options } = await machine();
    for (const version of ['1.10.0', '1.9.0-linux-x64', '1.9.0']) registry.release(claudeCode, version);
    registry.release(claudeCode, '2.0.0-beta.1', { tag: 'next' });
    expect(await listReleases(claudeCode, options)).to.deep.include({
      stable: ['1.9.0', '1.10.0'],
      prereleases: ['2.0.0-beta.1'],
      platformBuilds: ['1.9.0-linux-x64'],
      tags: { latest: '1.9.0', next: '2.0.0-beta.1' },
    });
    expect(registry.downloads).to.eql([]);
  });

  it("gives the size with this machine's platform package first, and then needs no registry", async () => {
    const { world, registry, steps, open } = await machine();
    publishWithParts(registry, '1.0.0');
    const { adapter } = await open('latest');
    expect(steps.map(({ type }) => type)).to.eql(['downloading', 'installed']);
    expect(steps[0].bytes).to.be.within(3e6, 3.01e6);
    expect(steps[0].hasMore).to.equal(false);

    registry.close();
    expect((await open('v1.0.0')).binary).to.equal(adapter.binary);
    expect(await world.run(adapter.binary, ['--version'])).to.include({ stdout: '1.0.0\n' });
  });

  it("runs install scripts without the operator's keys, and never asks a project's registry", async () => {
    const { world, registry } = await machine();
    const other = await startRegistry(world, { isDefault: false });
    const scripts = { postinstall: `env > ${world.path('seen')}` };
    // An optional package that cannot be built here must not fail the release.
    registry.publish({ name: 'native-extra', version: '1.0.0', scripts: { install: 'exit 1' } });
    const optionalDependencies = { 'native-extra': '1.0.0' };
    registry.release(claudeCode, '1.0.0', { manifest: { scripts, optionalDependencies }, sized: false });
    pin(world, { 'claude-code': '1.0.0' });
    world.write('.npmrc', `registry=${other.url}\n@anthropic-ai:registry=${other.url}\n`);
    world.write('package.json', JSON.stringify({ scripts: { pins: `node ${INSTALL.join(' ')}` } }));
    const env = { ANTHROPIC_API_KEY: 'dummy-one', SOME_OTHER_KEY: 'dummy-two' };

    const { code, stderr } = await world.run('npm', ['run', '--no-update-notifier', 'pins'], { env });
    expect({ code, asked: other.requests }, stderr).to.eql({ code: 0, asked: [] });
    expect(stderr).to.include('(size unknown)');
    expect(world.read('seen')).to.include('npm_lifecycle_event=postinstall').and.not.include('dummy-');
  });

  it('starts a release with its updater off, and replaces one that was changed all the same', async () => {
    const { world, registry, steps, slot, open } = await machine();
    registry.release(claudeCode, '1.0.0', { script: 'echo "$DISABLE_AUTOUPDATER"' });
    const { binary } = await open('1.0.0');
    const program = join(slot('1.0.0'), 'files/node_modules', NAME, 'cli');
    expect(await world.run(binary, [])).to.include({ stdout: '1\n' });
    expect(statSync(program).mode & 0o222).to.equal(0);

    chmodSync(program, 0o755);
    writeFileSync(program, '#!/bin/sh\necho 2.0.0\n');
    await open('1.0.0');
    expect(steps.map(({ type }) => type)).to.include('changed');
    expect(await world.run(binary, ['--version'])).to.include({ stdout: '1.0.0\n' });
  });

  it('installs whatever npm prefers for projects, and names a setting that rules a release out', async () => {
    const { world, registry, options, open } = await machine();
    publishWithParts(registry, '1.0.0');
    const env = { ...world.env, npm_config_before: '2020-01-01' };
    const error = await rejection(openRelease(claudeCode, '1.0.0', { ...options, env }));
    expect(error.code).to.equal('install');
    expect(error.message).to.include('min-release-age or before');
    const settings =
      'package-lock-only=true lockfile-version=1 omit=optional dry-run=true global=true bin-links=false save=false package-lock=false os=win32 json=true engine-strict=true install-strategy=linked';
    const npmrc = join(world.home, '.npmrc');
    world.write(npmrc, world.read(npmrc) + settings.replaceAll(' ', '\n'));
    expect(await world.run((await open('1.0.0')).binary, ['--version'])).to.include({ stdout: '1.0.0\n' });
  });

  it('says that a release is deprecated', async () => {
    const { world, registry } = await machine();
    registry.release(claudeCode, '1.0.0', { manifest: { deprecated: 'It loses files.' } });
    pin(world, { 'claude-code': '1.0.0' });
    expect((await world.harn(['adapter', 'install'])).stderr).to.include(
      '1.0.0 is deprecated: It loses files.',
    );
  });

  it('blames a release for its own faults alone', async () => {
    const { world, registry, open, cached } = await machine();
    const failure = async (named) => {
      const error = await rejection(open(named));
      return { code: error.code, broken: isBrokenRelease(error), says: `${error.message} ${error.hint}` };
    };
    const check = async (named, code, says) => {
      const found = await failure(named);
      expect(found, found.says).to.include({ code, broken: code === 'broken_release' });
      expect(found.says).to.include(says);
    };
    registry.release(claudeCode, '1.0.0', { manifest: { scripts: { postinstall: 'exit 3' } } });
    registry.release(claudeCode, '1.1.0', { files: { cli: '#!/bin/sh\necho stub >&2; exit 1' } });
    publishWithParts(registry, '1.3.0');
    await check('1.0.0', 'broken_release', 'exit 3');
    await check('1.1.0', 'broken_release', 'does not start');
    await check('1.2.0', 'unknown_release', 'Nearest: 1.1.0, 1.3.0');
    await check('newest', 'unknown_release', 'tag: latest');
    registry.onDownload = (spec) => spec.startsWith(PART) && 503;
    await check('1.3.0', 'registry', 'down or refuses');
    registry.close();
    await check('1.3.0', 'registry', 'ECONNREFUSED');
    world.env.PATH = world.bin;
    await check('1.3.0', 'install', 'npm is not on PATH');
    expect(cached()).to.eql([]);
  });

  it('keeps nothing of a release that there is no room for', async () => {
    const { world, registry, cached, leftovers } = await machine();
    publishWithParts(registry, '1.0.0');
    pin(world, { 'claude-code': '1.0.0' });
    const limited = `ulimit -f 1000; exec node ${INSTALL.join(' ')} --json`;
    const { code, stdout } = await world.run('sh', ['-c', limited]);
    expect(
      { code, error: JSON.parse(stdout).error.code, cached: cached(), left: leftovers('1.0.0') },
      stdout,
    ).to.eql({
      code: 2,
      error: 'io',
      cached: [],
      left: [],
    });
  });

  it('recovers from Ctrl-C and kill -9, and downloads once for two installs at a time', async () => {
    const { world, registry, cached, leftovers } = await machine();
    registry.release(claudeCode, '1.0.0');
    pin(world, { 'claude-code': '1.0.0' });
    let answer;
    registry.onDownload = () =>
      new Promise((resolve) => {
        answer = resolve;
      });
    const downloading = async () => {
      answer = undefined;
      const child = world.start(process.execPath, INSTALL);
      await until(() => answer);
      return child;
    };

    const interrupted = await downloading();
    interrupted.kill('SIGINT');
    const { code, stderr } = await interrupted.done;
    expect({ code, left: leftovers('1.0.0') }).to.eql({ code: 130, left: [] });
    expect(stderr).to.include('Interrupted');

    const killed = await downloading();
    killed.kill('SIGKILL');
    await killed.done;
    answer(404);
    expect(cached()).to.eql([]);

    const first = await downloading();
    const second = world.start(process.execPath, INSTALL);
    await until(() => second.output.stderr.includes(`Waiting for process ${first.pid}`));
    answer();
    const codes = (await Promise.all([first.done, second.done])).map((ended) => ended.code);
    expect({
      codes,
      cached: cached(),
      left: leftovers('1.0.0'),
      downloads: registry.downloads.length,
    }).to.eql({
      codes: [0, 0],
      cached: ['1.0.0'],
      left: [],
      downloads: 3,
    });
  });

  it("evicts the least recently used, and keeps another project's pin and what is in use", async () => {
    const { world, registry, open, cached } = await machine();
    for (const minor of [0, 1, 2, 3, 4])
      registry.release(claudeCode, `1.${minor}.0`, { files: { big: 'x'.repeat(1e6) } });
    world.env.HARN_RELEASE_CACHE_MB = '4.5';
    pin(world, { 'claude-code': '1.0.0' });
    await world.harn(['adapter', 'install']);
    await open('1.1.0');
    for (const version of ['1.2.0', '1.3.0', '1.2.0', '1.4.0']) {
      (await open(version)).close();
      // A file's time moves in ticks of some milliseconds, and two uses within one would tie.
      await sleep(20);
    }
    expect(cached()).to.eql(['1.0.0', '1.1.0', '1.2.0', '1.4.0']);

    const { json } = await world.harn(['adapter', 'releases', '--prune', '--json'], { cwd: world.home });
    expect(json.kept.map(({ version, reason }) => ({ version, reason }))).to.eql([
      { version: '1.0.0', reason: 'pinned' },
      { version: '1.1.0', reason: 'in_use' },
    ]);
    pin(world, {});
    await pruneCache(world.env);
    expect(cached()).to.eql(['1.1.0']);
  });
});
