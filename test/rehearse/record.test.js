import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { claudeCode, codex, createRegistry, runBench } from '../../src/public/adapters.ts';
import { linkScaffold, standInBuild } from '../support/plugins.js';
import { createWorld } from '../support/world.js';

describe('harn adapter record', () => {
  for (const adapter of [claudeCode, codex]) {
    const { id, verified } = adapter.profile;
    it(`prints a fixture of the real ${id} that passes the bench and says nothing of this machine`, async () => {
      const world = createWorld({ vendors: true });
      const { code, stdout, stderr } = await world.harn(['adapter', 'record', id]);
      expect(code, stderr).to.equal(0);
      for (const local of [world.folder, root, 'harn-r-', `"${hostname()}"`])
        expect(stdout).not.to.include(local);
      expect(stdout).not.to.match(/127\.0\.0\.1:\d|dummy-nonce/);
      const fixture = JSON.parse(stdout);
      expect(fixture).to.include({ source: 'recording', vendorVersion: verified.version });
      const report = await runBench(createRegistry([{ ...adapter, fixture }]), {
        root: world.cwd,
        env: world.env,
      });
      expect(report.results.filter(({ verdict }) => verdict === 'drift')).to.eql([]);
    });
  }

  it("replaces a plugin's fixture, with which its bench and its own tests still pass", async () => {
    const world = createWorld();
    const cwd = await linkScaffold(world);
    const { json } = await world.harn(['adapter', 'record', 'acme', '--output', 'fixture.json', '--json'], {
      cwd,
    });
    expect(JSON.parse(world.read(json.path)))
      .to.eql(json.fixture)
      .and.include({ source: 'recording' });
    expect((await world.harn(['adapter', 'bench', 'acme'])).code).to.equal(0);
    expect((await world.run(process.execPath, ['--test'], { cwd })).code).to.equal(0);
  });

  it('scrubs keys as well as values, and abridges nothing that the result needs', async () => {
    const world = createWorld();
    await linkScaffold(world);
    const leaks =
      "session: 's'.repeat(400), [process.cwd()]: [process.env.HOME, AGENT_API_KEY, AGENT_BASE_URL]";
    const binary = standInBuild(world, 'leaky', ['session: randomUUID()', leaks]);
    const { fixture } = (await world.harn(['adapter', 'record', 'acme', '--binary', binary, '--json'])).json;
    expect(fixture.output[0]).to.deep.include({
      session: 's'.repeat(400),
      '/workspace': ['/home/user', '[redacted]', 'http://127.0.0.1'],
    });
  });

  it('shows output that the normalizer does not yet understand, and keeps the old fixture', async () => {
    const world = createWorld();
    const path = join(await linkScaffold(world), 'fixture.json');
    const before = world.read(path);
    const binary = standInBuild(world, 'other', ["type: 'answer'", "type: 'final'"]);
    const { code, stdout, stderr } = await world.harn([
      'adapter',
      'record',
      'acme',
      '--binary',
      binary,
      '--output',
      path,
    ]);
    expect(code).to.equal(1);
    expect(JSON.parse(stdout).output.at(-1)).to.include({ type: 'final', text: 'The answer.' });
    expect(stderr).to.match(/protocol.*No file was written/);
    expect(world.read(path)).to.equal(before);
  });

  it('reports a turn that times out as a recording with a problem', async () => {
    const world = createWorld();
    await linkScaffold(world);
    const binary = standInBuild(world, 'stuck', [
      'print(await turn(await text(process.stdin)))',
      'setInterval(() => {}, 1000)',
    ]);
    const { code, json } = await world.harn([
      'adapter',
      'record',
      'acme',
      '--binary',
      binary,
      '--timeout',
      '200',
      '--json',
    ]);
    expect({ code, kind: json.kind }).to.eql({ code: 1, kind: 'recording' });
    expect(json.problem).to.match(/never reached.*\(timeout\)/);
  });

  it('refuses an adapter with no redirect, and one whose CLI is missing', async () => {
    const world = createWorld();
    for (const [id, error] of Object.entries({ cursor: 'unsupported', codex: 'not_installed' })) {
      const { code, json } = await world.harn(['adapter', 'record', id, '--json']);
      expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: error });
    }
  });
});
