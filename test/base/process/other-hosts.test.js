import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { ioError } from '../../../src/base/errors/system-error.ts';
import { ensureStateFolder } from '../../../src/base/store/state.ts';
import { cursor } from '../../../src/public/adapters.ts';
import { fakeVendor } from '../../support/fake-vendors.js';
import { createWorkflowWorld } from '../../support/workflows.js';
import { createWorld, HARN, isAlive, until } from '../../support/world.js';

const PRELOAD = ['--import', join(root, 'test/support/other-platform.js'), HARN];
const startOn = (world, env, args) => world.start(process.execPath, [...PRELOAD, ...args], { env });
const MAC = { PLATFORM: 'darwin' };
const RUN = ['run', 'Go.', '--adapter', 'cursor'];

/** Ignores signals, and saves its own id and its child's. */
const stubborn = (options) => `
  for (const name of ['SIGTERM', 'SIGINT']) process.on(name, () => fs.writeFileSync('asked', ''));
  const child = spawn('sleep', ['600'], ${JSON.stringify(options)});
  fs.writeFileSync('draft', process.pid + ' ' + child.pid);
  fs.renameSync('draft', 'pids');
  await hang();`;

async function interrupted(world, harn) {
  await until(() => existsSync(world.path('pids')));
  harn.kill('SIGTERM');
  await harn.done;
  const pids = world.read('pids').split(' ');
  await until(() => !pids.some(isAlive), 10_000).catch(() => {});
  return pids.filter(isAlive);
}

describe('on an emulated macOS', () => {
  before(function () {
    if (process.platform !== 'linux') this.skip();
  });

  it("ends a CLI's group where ps is refused, and the doctor warns", async () => {
    const { world } = fakeVendor(cursor, stubborn({}));
    expect(await interrupted(world, startOn(world, MAC, RUN))).to.eql([]);
    const { stdout } = await startOn(world, MAC, ['doctor', 'cursor', '--json']).done;
    expect(JSON.parse(stdout).checks.find(({ name }) => name === 'processes').severity).to.equal('warn');
  });

  for (const blind of ['the run', 'the resume']) {
    it(`does not take a live run for abandoned where ps is refused to ${blind}`, async () => {
      const world = createWorkflowWorld();
      world.script('export default () => new Promise(() => setInterval(() => {}, 1000));');
      const start = (who, ...flags) => {
        const args = ['workflow', 'run', world.scriptPath, '--json', ...flags];
        return who === blind ? startOn(world, MAC, args) : world.start(process.execPath, [HARN, ...args]);
      };
      start('the run');
      await until(
        () => existsSync(world.path('.harnery/workflows')) && world.runId() && world.entries().length > 0,
      );
      const { code, stdout } = await start('the resume', '--resume', world.runId()).done;
      expect({ code, error: JSON.parse(stdout).error.code }).to.eql({ code: 2, error: 'locked' });
    });
  }

  it('finds a process that left its group, and asks ps about no single process but the CLI', async () => {
    const { world } = fakeVendor(cursor, stubborn({ detached: true }));
    const PS_LOG = world.write('ps.log', '');
    expect(await interrupted(world, startOn(world, { ...MAC, PS_LOG }, RUN))).to.eql([]);
    expect(world.read('ps.log').match(/^-p$/gm)).to.have.length(1);
  });
});

describe('harn', () => {
  it('points to WSL on Windows', async () => {
    const { code, stderr } = await startOn(createWorld(), { PLATFORM: 'win32' }, ['doctor']).done;
    expect(code).to.equal(2);
    expect(stderr).to.match(/^Error: .*WSL.*\n$/);
  });

  it('does not wait for a stubborn CLI after a second Ctrl-C', async () => {
    const { world } = fakeVendor(cursor, stubborn({}));
    const harn = world.start(process.execPath, [HARN, ...RUN, '--json']);
    await until(() => existsSync(world.path('pids')));
    const impatient = setInterval(() => harn.kill('SIGINT'), 60);
    const { code, stdout } = await harn.done.finally(() => clearInterval(impatient));
    // Had it waited, it would have printed the turn's result.
    expect({ code, kind: JSON.parse(stdout).kind }).to.eql({ code: 130, kind: 'error' });
  });

  it('names the variable that moves the folder which it cannot write', async () => {
    const world = createWorld();
    world.write('.harnery', 'A file is in the way.');
    const { hint } = await ensureStateFolder(world.path('.'), 'gate').catch((error) => error);
    expect(hint).to.include('HARN_ROOT moves that folder.');
    const readOnly = Object.assign(new Error('EROFS'), { code: 'EROFS', syscall: 'open' });
    expect(ioError('write /work/.harnery-notes/signing key', readOnly).hint).to.equal(
      'Choose a writable place.',
    );
  });
});
