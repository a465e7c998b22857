import { expect } from 'chai';
import { harnTest, writeTests } from '../../support/guardrails.js';
import { mock } from '../../support/mock.js';
import { pin } from '../../support/npm-registry.js';
import { standInReleases } from '../../support/stand-in-releases.js';
import { HARN } from '../../support/world.js';

const REPLIES = [{ steps: [{ say: 'Hello.' }] }];
const NESTED = `node ${HARN} run Hi --adapter acme`;
const BOTH_WAYS = `echo Hi | acme && ${NESTED}`;

/** The project pins 1.0.0, the registry also has 2.0.0, and the CLI on PATH only fails. */
async function pinnedProject() {
  const machine = await standInReleases();
  for (const version of ['1.0.0', '2.0.0']) machine.publish(version);
  machine.world.program('acme', '#!/bin/sh\necho 9.9.9; test "$1" = --version\n');
  pin(machine.world, { acme: '1.0.0' });
  await machine.world.harn(['adapter', 'install']);
  return machine;
}

describe('the pin holds, unless a flag names another build, also for a nested harn', () => {
  it('under harn test', async () => {
    const { world, started } = await pinnedProject();
    // A command test has a home of its own, and so not the operator's plugins.
    const withPlugins = `XDG_DATA_HOME=${world.home}/.local/share; export XDG_DATA_HOME; ${BOTH_WAYS}`;
    writeTests(
      world,
      [
        { write: 'a.txt', expect: 'allowed' },
        { command: withPlugins, replies: REPLIES },
      ],
      {
        adapters: ['acme'],
      },
    );
    const ran = async (...flags) => {
      const { code, results } = await harnTest(world, flags);
      return { code, reported: results.map(({ version }) => version), started: started() };
    };
    const only = (version) => ({ code: 0, reported: [version, version], started: [version] });

    expect(await ran()).to.eql(only('1.0.0'));
    expect(await ran('--adapter', 'acme', '--release', '2.0.0')).to.eql(only('2.0.0'));
    const binary = `${world.home}/.cache/harn/releases/acme/2.0.0/files/node_modules/.bin/acme`;
    expect(await ran('--adapter', 'acme', '--binary', binary)).to.eql(only('2.0.0'));
  });

  it('under harn mock and a bisect', async () => {
    const { world, started } = await pinnedProject();
    const ran = async (...flags) => {
      const { code } = await mock(world, REPLIES, ['sh', '-c', BOTH_WAYS], { flags });
      return { code, started: started() };
    };
    expect(await ran()).to.eql({ code: 0, started: ['1.0.0'] });
    expect(await ran('--adapter', 'acme', '--release', '2.0.0')).to.eql({ code: 0, started: ['2.0.0'] });

    const ends = ['--good', '1.0.0', '--bad', '2.0.0', '--no-diff'];
    await world.harn(['adapter', 'bisect', 'acme', ...ends, '--', 'sh', '-c', `${NESTED}; true`]);
    expect(started()).to.have.members(['1.0.0', '2.0.0']);
  });
});
