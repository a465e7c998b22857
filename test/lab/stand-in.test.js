import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { installStandIn } from '../../src/lab/testbed/stand-in.ts';
import { createWorld } from '../support/world.js';

describe('the stand-in shell', () => {
  it('runs no command that it was told of, though its prelude hands everything to a real shell', async () => {
    const world = createWorld();
    const path = join(world.bin, 'stand-in');
    const sent = ["touch 'one'", 'true &&\ntouch two # *'];
    const { word } = installStandIn({ path, prelude: 'exec /bin/sh "$@"' }, new Map(), sent);
    for (const command of sent)
      expect((await world.run(path, ['-lc', command])).stdout).to.equal(`${word}:\n`);
    await world.run(path, ['-c', 'touch hook']);
    expect(['one', 'two', 'hook'].filter((name) => existsSync(world.path(name)))).to.eql(['hook']);
  });

  it('lets its one cd run only while that is sent', async () => {
    const world = createWorld();
    const path = join(world.bin, 'stand-in');
    const { folder, lettingCdRun } = installStandIn({ path }, new Map(), []);
    world.write(`${folder}/file`, '');
    const runs = async (command) =>
      (await world.run(path, ['-c', `${command} && echo ran`])).stdout === 'ran\n';
    expect([
      await runs(`cd ${folder}`),
      await lettingCdRun(() => runs('true')),
      await lettingCdRun(() => runs(`cd ${folder}`)),
    ]).to.eql([false, false, true]);
  });
});
