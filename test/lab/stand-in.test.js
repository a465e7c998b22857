import { existsSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { inPlaceOf, installStandIn } from '../../src/lab/testbed/stand-in.ts';
import { claudeCode } from '../../src/public/adapters.ts';
import { STANDARD_HOST } from '../../src/turn/host.ts';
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

  it("runs a hook's helper that is given a command as its argument", async () => {
    const world = createWorld();
    const path = join(world.bin, 'stand-in');
    const { word } = installStandIn({ path, prelude: 'exec /bin/sh "$@"' }, new Map(), ['echo sent']);
    world.write('check.sh', 'echo checked\n');
    for (const [args, expected] of [
      [['check.sh'], 'checked'],
      [['-e', 'check.sh'], 'checked'],
      [['check.sh', '-c'], 'checked'],
      [['-c', 'echo checked', 'name'], 'checked'],
      [['-c'], `${word}:`],
      [['-c', '-l'], `${word}:`],
      [['--norc', '--noprofile', '-c'], `${word}:`],
    ])
      expect((await world.run(path, [...args, 'echo sent'])).stdout, args.join(' ')).to.equal(
        `${expected}\n`,
      );
  });

  it('hands other calls to a copy of the shell that it replaces, before and after it has its probes', async () => {
    const world = createWorld();
    const path = join(world.bin, 'stand-in');
    const shell = inPlaceOf('/bin/bash', { path, prelude: '[ -n "$OF_MODEL" ] || real "$@"' }, world.home);
    expect(shell.mounts).to.eql({ [realpathSync('/bin/bash')]: path });
    const said = async (more) =>
      (await world.run(path, ['-c', 'echo "$0"'], { env: { ...world.env, ...more } })).stdout;
    expect(await said()).to.equal(`${path}\n`);
    const { word, isIntact } = installStandIn(shell, new Map(), []);
    expect([await said(), await said({ OF_MODEL: '1' }), isIntact()]).to.eql([
      `${path}\n`,
      `${word}:\n`,
      true,
    ]);
    rmSync(shell.bash);
    expect(isIntact()).to.equal(false);
  });

  it('answers the questions of Claude Code, and runs nothing of the lines that ask', async () => {
    const world = createWorld();
    const path = join(world.bin, 'stand-in');
    const { prelude } = claudeCode.guardrails.standIn({ folder: world.bin }, STANDARD_HOST);
    const { word } = installStandIn({ path, prelude }, new Map(), []);
    const said = async (line) =>
      (await world.run(path, ['-c', `touch ran; ${line}`], { env: { CLAUDE_CONFIG_DIR: world.cwd } })).stdout;
    expect(await said("echo '--- claude-code-env-keys ---'")).to.match(/\nHOME\n.*\n--- [\w-]+ ---\n$/s);
    expect(await said('true && env')).to.include(`HOME=${world.home}\n`);
    expect(await said('true')).to.equal(`${word}:\n`);
    world.write('shell-snapshots/kept', '');
    for (const name of ['snapshot-bash-a.sh', '../ran'])
      await said(`echo '--- claude-code-snapshot-started ---'\nSNAPSHOT_FILE=/a/shell-snapshots/${name}\nls`);
    expect(readdirSync(world.path('shell-snapshots'))).to.eql(['.sh', 'kept', 'snapshot-bash-a.sh']);
    expect(readdirSync(world.cwd)).to.eql(['.git', 'shell-snapshots']);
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
