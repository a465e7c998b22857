import { cpSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { claudeCode } from '../../dist/lib/adapters.js';
import { root } from '../../scripts/lib/project.js';
import { installFake } from '../support/fake-vendors.js';
import { createWorld } from '../support/world.js';

/** A copy of the built CLI that has never run, and that no other test starts. */
function freshInstall() {
  const world = createWorld();
  const home = join(world.folder, 'harn');
  for (const name of ['bin', 'dist/cli', 'package.json', 'oclif.manifest.json'])
    cpSync(join(root, name), join(home, name), {
      recursive: true,
      filter: (path) => !path.endsWith('.cache'),
    });
  symlinkSync(join(root, 'node_modules'), join(home, 'node_modules'));
  const folder = join(home, 'dist/cli');
  return {
    world,
    async harn(args) {
      const { code, stderr } = await world.run('node', [join(home, 'bin/run.js'), ...args]);
      expect(code, stderr).to.equal(0);
    },
    /** A cache that V8 rejects is written anew, and so gets another inode. */
    caches: () =>
      readdirSync(folder)
        .filter((name) => name.endsWith('.cache'))
        .map((name) => ({ path: join(folder, name), inode: statSync(join(folder, name)).ino })),
  };
}

const COMMANDS = {
  'a plain command': () => ['adapter', 'list'],
  'a workflow, which tunes the heap': (world) => [
    'workflow',
    'run',
    world.write('flow.mjs', 'export default () => 1;'),
  ],
  'a turn with an event so large that garbage is collected': (world) => {
    installFake(world, claudeCode, `begin(); await say('x'.repeat(5e6)); await end({ result: 'Done.' });`);
    return ['run', 'Go.'];
  },
};

describe('the bytecode cache', () => {
  for (const [name, argsFor] of Object.entries(COMMANDS)) {
    it(`is written once and then used, for ${name}`, async () => {
      const { world, harn, caches } = freshInstall();
      const args = argsFor(world);
      await harn(args);
      const written = caches();
      expect(written).to.have.length(1);
      await harn(args);
      expect(caches()).to.eql(written);
    });
  }

  it('is replaced when it is damaged', async () => {
    const { harn, caches } = freshInstall();
    await harn(['adapter', 'list']);
    const [{ path }] = caches();
    writeFileSync(path, 'not bytecode');
    await harn(['adapter', 'list']);
    expect(statSync(path).size).to.be.above(10_000);
  });
});
