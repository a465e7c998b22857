import { join } from 'node:path';
import { expect } from 'chai';
import { codex } from '../../../src/public/adapters.ts';
import { installFake } from '../../support/fake-vendors.js';
import { mock } from '../../support/mock.js';
import { needsVendors } from '../../support/needs.js';
import { pin, startRegistry } from '../../support/npm-registry.js';
import { createWorld } from '../../support/world.js';

const RUN = ['run', 'Go.', '--adapter', 'codex', '--json'];

/** The CLI on PATH is 9.9.9, and the registry has 1.0.0 and 2.0.0. Each answers with which it is. */
async function machine() {
  const world = createWorld();
  const registry = await startRegistry(world);
  const fake = installFake(world, codex, "begin(); say(process.env.WHICH ?? 'on PATH'); await end();");
  for (const version of ['1.0.0', '2.0.0'])
    registry.release(codex, version, { script: `WHICH=${version} exec ${fake} "$@"` });
  const answer = async (...flags) => (await world.harn([...RUN, ...flags])).json.text;
  return { world, registry, answer };
}

describe('a pin', () => {
  it('stops a turn until it is installed, and then holds for run, workflows and the reports', async () => {
    const { world, registry, answer } = await machine();
    pin(world, { codex: '1.0.0' });
    const script = world.write(
      'flow.mjs',
      "export default ({ agent }) => agent('Go.', { adapter: 'codex' });",
    );
    const workflow = () => world.harn(['workflow', 'run', script, '--json']);
    const doctor = async () =>
      (await world.harn(['doctor', '--json'])).json.checks.find(({ name }) => name === 'codex.binary');

    for (const stopped of [
      await world.harn(RUN),
      await world.harn(['adapter', 'rehearse', 'codex', '--json']),
      await world.harn(['adapter', 'attest', 'codex', '--yes', '--json']),
    ]) {
      expect({ code: stopped.code, error: stopped.json.error.code }).to.eql({
        code: 2,
        error: 'not_installed',
      });
      expect(stopped.json.error.message).to.include('harn adapter install');
    }
    expect((await workflow()).stdout).to.include('pinned to 1.0.0, which is not installed');
    expect(await doctor()).to.include({ severity: 'fail' });
    expect(registry.requests).to.eql([]);

    const installed = await world.harn(['adapter', 'install', '--json']);
    expect(installed.json.releases[0]).to.include({ version: '1.0.0', outcome: 'installed' });
    expect(await answer()).to.equal('1.0.0');
    expect(await answer('--release', 'latest')).to.equal('2.0.0');
    const { json: report } = await workflow();
    expect(report.result).to.equal('1.0.0');
    const { json: proof } = await world.harn(['workflow', 'proof', report.runId, '--json']);
    expect(JSON.stringify(proof)).to.include('"release":"1.0.0"');
    expect((await doctor()).detail).to.include('Pinned to 1.0.0');
    expect((await world.harn(['adapter', 'list'])).stdout).to.include('codex is pinned to 1.0.0.');

    const { json } = await world.harn(['adapter', 'releases', 'codex', '--json']);
    const marked = (mark) => json.releases.filter((release) => release[mark]).map(({ version }) => version);
    expect(
      Object.fromEntries(['installed', 'cached', 'pinned', 'verified'].map((mark) => [mark, marked(mark)])),
    ).to.eql({
      installed: ['9.9.9'],
      cached: ['1.0.0', '2.0.0'],
      pinned: ['1.0.0'],
      verified: [codex.profile.verified.version],
    });
  });

  it('holds for mock and test', async () => {
    const real = join(needsVendors(), 'codex');
    const { world, registry } = await machine();
    registry.release(codex, '3.0.0', { script: `exec ${real} "$@"` });
    pin(world, { codex: '3.0.0' });
    world.write('AGENTS.md', 'Use pnpm.');
    world.write('a.harn.yaml', 'adapters: [codex]\ntests:\n  - sees: Use pnpm.\n');
    const command = ['sh', '-c', 'codex --version && codex exec --skip-git-repo-check Go. </dev/null'];
    const both = async () => ({
      mocked: await mock(world, [{ steps: [{ say: 'Gone.' }] }], command),
      tested: await world.harn(['test', '--json']),
    });

    for (const { code, stdout, stderr } of Object.values(await both())) {
      expect(code).not.to.equal(0);
      expect(stdout + stderr).to.include('harn adapter install');
    }
    await world.harn(['adapter', 'install']);
    const { mocked, tested } = await both();
    expect(mocked).to.include({ code: 0, stdout: '3.0.0\nGone.\n' });
    expect(tested.json.results[0]).to.include({ version: '3.0.0', status: 'passed' });
  });

  it("is met by PATH, or by the user's binary, when that is the version; the project's wins", async () => {
    const { world, registry, answer } = await machine();
    const userConfig = (settings) =>
      world.write(
        join(world.home, '.config/harn/config.jsonc'),
        JSON.stringify({ adapters: { codex: settings } }),
      );
    userConfig({ release: '1.0.0' });
    pin(world, { codex: '9.9.9' });
    expect(await answer()).to.equal('on PATH');
    expect((await world.harn(['adapter', 'install', '--json'])).json.releases[0].outcome).to.equal('present');

    userConfig({ binary: world.program('mine', '#!/bin/sh\nWHICH=mine exec codex "$@"') });
    expect(await answer()).to.equal('mine');
    pin(world, { codex: '1.0.0' });
    expect(await world.harn(RUN)).to.include({ code: 2 });
    expect(registry.requests).to.eql([]);
  });

  it('is an exact version, so that a project cannot name a package', async () => {
    const world = createWorld();
    for (const release of ['latest', 'npm:other@1.0.0', '1.0.0/../..']) {
      pin(world, { codex: release });
      const { json } = await world.harn(['adapter', 'install', '--json']);
      expect(json.error.message).to.include('adapters.codex.release must be an exact version');
    }
  });
});

describe('a named release', () => {
  it('is rehearsed and diffed by version or tag', async () => {
    const real = join(needsVendors(), 'codex');
    const world = createWorld();
    const registry = await startRegistry(world);
    registry.release(codex, '1.0.0', { script: `exec ${real} "$@"` });
    const adapter = (...args) => world.harn(['adapter', ...args, '--dimension', 'invocation', '--json']);

    const { json } = await adapter('rehearse', 'codex', '--release', '1.0.0');
    expect(json.rehearsals[0]).to.include({ outcome: 'observed', binaryVersion: '1.0.0' });
    const diff = await adapter('diff', 'codex', '--from', 'latest', '--to', '1.0.0');
    expect({
      code: diff.code,
      from: diff.json.from.binaryVersion,
      downloads: registry.downloads.length,
    }).to.eql({
      code: 0,
      from: '1.0.0',
      downloads: 1,
    });
  });
});
