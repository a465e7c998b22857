import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { plainAgent } from '../../examples/embedding/plain-agent.js';
import { root } from '../../scripts/lib/project.js';
import { runTurn } from '../../src/public/index.ts';
import { typecheckConsumer } from '../support/consumer.js';
import { needsDeclarations } from '../support/needs.js';
import { createWorld } from '../support/world.js';

/** A project that depends on harn, and a way to run Node there so that importing oclif throws. */
function hostWithoutOclif() {
  const world = createWorld();
  mkdirSync(world.path('node_modules'));
  symlinkSync(root, world.path('node_modules', 'harn'));
  world.write(
    'forbid.mjs',
    `export async function load(url, context, next) {
      const loaded = await next(url, context);
      // The bundle names each file that it holds.
      if ((url + loaded.source).includes('node_modules/@oclif/')) throw new Error('Loaded oclif: ' + url);
      return loaded;
    }`,
  );
  const register = world.write(
    'register.mjs',
    "(await import('node:module')).register('./forbid.mjs', import.meta.url);",
  );
  return { world, node: (...args) => world.run(process.execPath, ['--import', register, ...args]) };
}

describe('an embedding host', () => {
  it('builds its own registry, registers an adapter and benches it, without oclif', async () => {
    const { code, stdout, stderr } = await hostWithoutOclif().node(
      join(root, 'examples', 'embedding', 'host.js'),
    );
    expect(code, stderr).to.equal(0);
    expect(stdout).to.include('plain-agent finalResult: supported (adapter)');
    expect(stdout).to.include('codex binary: skipped (declared)').and.not.include('claude-code');
  });

  it('loads no oclif through any of the three exports', async () => {
    const { node } = hostWithoutOclif();
    const importing = (...names) =>
      node('--input-type=module', '-e', names.map((name) => `import '${name}';`).join(''));
    const { code, stderr } = await importing('harn', 'harn/adapters', 'harn/sdk');
    expect(code, stderr).to.equal(0);
    // The control: the command line does load it, and is caught.
    expect((await importing(join(root, 'bin', 'run.js'))).stderr).to.include('Loaded oclif');
  });

  it("compiles against harn's types, as do the examples", async () => {
    needsDeclarations();
    expect(await typecheckConsumer(hostWithoutOclif().world)).to.include({ code: 0, stdout: '' });
  });

  it("runs a turn on the example's plain-text adapter, and fails one that exits with an error", async () => {
    const world = createWorld();
    const turn = () => runTurn(plainAgent, { prompt: 'One.\n\nTwo.', cwd: world.cwd, env: world.env });
    world.program('plain-agent', '#!/bin/sh\ncat');
    expect(await turn()).to.include({ ok: true, text: 'One.\n\nTwo.' });
    world.program('plain-agent', '#!/bin/sh\necho Partial; echo "Not logged in" >&2; exit 1');
    expect((await turn()).error).to.include({ code: 'auth' });
  });
});
