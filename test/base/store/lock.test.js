import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { acquireLock, lockHolder } from '../../../src/base/store/lock.ts';
import { createWorld } from '../../support/world.js';

describe('a folder lock', () => {
  it('has one holder until it is released', async () => {
    const { cwd } = createWorld({ git: false });
    const locks = await Promise.all([1, 2, 3].map(() => acquireLock(cwd)));
    expect(locks.map((lock) => lock.holder?.pid)).to.eql([undefined, process.pid, process.pid]);
    locks[0].release();
    expect({ holder: lockHolder(cwd), files: readdirSync(cwd) }).to.eql({ holder: undefined, files: [] });
  });

  it('names the variable that moves a folder which it cannot write to', async () => {
    const { cwd } = createWorld({ git: false });
    const { hint } = await acquireLock(`${cwd}/gone`, 'HARN_ROOT').catch((error) => error);
    expect(hint).to.equal('Check the path. HARN_ROOT moves that folder.');
  });

  it('is taken from a process whose id another now has, but not from one on another host', async () => {
    const world = createWorld({ git: false });
    const lock = await acquireLock(world.cwd);
    const [, host, pid] = readdirSync(world.cwd)[0].split('-');
    lock.release();
    world.write(`lock-${host}-${pid}-1-00`, '');
    (await acquireLock(world.cwd)).release();
    const path = world.write(`lock-elsewhere-${pid}-1-00`, '');
    expect((await acquireLock(world.cwd)).holder).to.include({ remote: true, path });
  });

  it('is never held twice by processes that fight for it', async () => {
    const world = createWorld({ git: false });
    const source = `import { mkdirSync, rmdirSync } from 'node:fs';
      import { acquireLock } from '${new URL('../../../src/base/store/lock.ts', import.meta.url)}';
      for (let held = 0; held < 100; ) {
        const { release } = await acquireLock('.');
        if (!release) continue;
        mkdirSync('inside');
        await new Promise(setImmediate);
        rmdirSync('inside');
        release();
        held += 1;
      }`;
    const ends = await Promise.all(
      [1, 2, 3, 4].map(() =>
        world.run(process.execPath, [
          '--import',
          import.meta.resolve('tsx'),
          '--input-type=module',
          '-e',
          source,
        ]),
      ),
    );
    expect(ends.map(({ code, stderr }) => code + stderr)).to.eql(['0', '0', '0', '0']);
  });
});
