import { cpSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { claudeCode } from '../../src/public/adapters.ts';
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
    async harn(args, expected = 0) {
      const { code, stderr } = await world.run('node', [join(home, 'bin/run.js'), ...args]);
      expect(code, stderr).to.equal(expected);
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
    for (const damage of [(bytes) => bytes.fill(0, 80_000, 500_000), () => Buffer.from('short')]) {
      const [{ path }] = caches();
      const damaged = damage(readFileSync(path));
      writeFileSync(path, damaged);
      await harn(['adapter', 'list']);
      expect(readFileSync(path).equals(damaged)).to.equal(false);
    }
  });

  it("is not made from a command's help or refusal, which run little of its code", async () => {
    const { harn, caches } = freshInstall();
    await harn(['adapter', 'list', '--help']);
    await harn(['adapter', 'list', '--wrong'], 2);
    expect(caches().filter(({ path }) => path.includes('adapter-list'))).to.eql([]);
  });
});
