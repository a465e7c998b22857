import { existsSync, lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { planHookInstall, planHookRemoval } from '../../src/gate/push/hook-install.ts';
import { at, commit } from '../support/repositories.js';
import { createWorld } from '../support/world.js';

const HOOK = '.git/hooks/pre-push';
const REFS = 'refs/heads/a$x 1 refs/heads/`b` 2\nrefs/heads/c 3 refs/heads/c 4\n';
const SHELL_HOOK = '#!/bin/sh -e\necho "own $(basename "$0") $*"; cat\n';

/** The hook's command is a program that shows what it was given. */
function setUp(exitCode = 0) {
  const world = createWorld();
  const command = [world.program("it's é", `#!/bin/sh\necho "gate $*"; cat; exit ${exitCode}`)];
  const install = async (from = world) => {
    const plan = await planHookInstall(from, command);
    await plan.apply();
    return plan;
  };
  const push = () => world.run(world.path(HOOK), ['origin', 'a url'], { input: REFS });
  return { world, command, install, push };
}

describe('installing the pre-push hook', () => {
  it('writes nothing until applied, nothing the second time, and can be undone', async () => {
    const { world, command, install } = setUp();
    expect(await planHookInstall(world, command)).to.include({ action: 'create' });
    expect(existsSync(world.path(HOOK))).to.equal(false);
    await install();
    expect(await install()).to.include({ action: 'unchanged' });
    expect(await planHookInstall(world, ['/moved'])).to.include({ action: 'update' });
    await (await planHookRemoval(world)).apply();
    expect(existsSync(world.path(HOOK))).to.equal(false);
    expect(await planHookRemoval(world)).to.include({ action: 'unchanged' });
  });

  const nodeHook = `#!${process.execPath}\nconsole.log('own', ...process.argv.slice(2)); process.stdin.pipe(process.stdout);`;
  const hooks = {
    'shell script': [(world) => world.write(HOOK, SHELL_HOOK, 0o755), 'own pre-push'],
    'Node program': [(world) => world.write(HOOK, nodeHook, 0o755), 'own'],
    link: [(world) => symlinkSync(world.write('hook', nodeHook, 0o755), world.path(HOOK)), 'own'],
  };
  for (const [name, [create, says]] of Object.entries(hooks)) {
    it(`still runs a ${name} with its arguments and input, and gives it back`, async () => {
      const { world, install, push } = setUp();
      create(world);
      const state = () => [
        world.read(HOOK),
        lstatSync(world.path(HOOK)).mode,
        readdirSync(world.path(HOOK, '..')),
      ];
      const before = state();
      await install();
      await install();
      const stdout = `gate gate pre-push -- origin a url\n${REFS}${says} origin a url\n${REFS}`;
      expect(await push()).to.include({ code: 0, stdout });
      await (await planHookRemoval(world)).apply();
      expect(state()).to.eql(before);
    });
  }

  it("fails when the gate does, or when the operator's hook does", async () => {
    for (const [gate, own] of [
      [1, 0],
      [0, 3],
    ]) {
      const { world, install, push } = setUp(gate);
      world.write(HOOK, `#!/bin/sh\nexit ${own}\n`, 0o755);
      await install();
      expect((await push()).code).to.equal(gate + own);
    }
  });

  it('leaves a hook that was switched off, off', async () => {
    const { world, install, push } = setUp();
    world.write(HOOK, SHELL_HOOK, 0o644);
    await install();
    expect((await push()).stdout)
      .to.include('gate')
      .and.not.include('own');
  });

  it('refuses the push when harn is gone', async () => {
    const { world, push } = setUp();
    await (await planHookInstall(world, ['/no/such/harn'])).apply();
    expect(await push())
      .to.include({ code: 2 })
      .and.property('stderr')
      .includes('cannot find harn');
  });

  it('goes where git looks, from a linked worktree and with core.hooksPath', async () => {
    const { world, install } = setUp();
    commit(world, { 'sub/a': '' });
    world.git('worktree', 'add', join(world.folder, 'linked'));
    expect((await install(at(world, join(world.folder, 'linked')))).path).to.equal(world.path(HOOK));
    world.git('config', 'core.hooksPath', 'my hooks');
    expect((await install(at(world, world.path('sub')))).path).to.equal(world.path('my hooks/pre-push'));
  });

  it('refuses a hooks folder that every repository shares', async () => {
    const { world, install } = setUp();
    world.git('config', '--global', 'core.hooksPath', join(world.home, 'hooks'));
    expect(await install().catch((error) => error)).to.include({ code: 'config' });
  });
});
