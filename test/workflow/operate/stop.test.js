import { readdirSync, renameSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld, kill9 } from '../../support/workflows.js';
import { isAlive } from '../../support/world.js';

const stop = (world, ...flags) => world.harn(['workflow', 'stop', world.runId(), '--json', ...flags]);

const twoAgents = async ({ agent }) => [await agent('quick'), await agent('slow hold=go')];

describe('workflow stop', () => {
  it('ends a run and its agents without ending the program that embeds it, and the run resumes', async () => {
    const world = createWorkflowWorld();
    const playing = world.play(twoAgents);
    await world.launched(2);
    expect((await stop(world)).json).to.include({ status: 'interrupted', how: 'asked' });
    expect({ status: (await playing).status, agentAlive: isAlive(world.calls()[1].pid) }).to.eql({
      status: 'interrupted',
      agentAlive: false,
    });

    const again = await stop(world);
    expect({ code: again.code, error: again.json.error.code }).to.eql({ code: 2, error: 'not_running' });
    world.release('go');
    expect(await world.play(twoAgents, { resume: world.runId() })).to.include({
      status: 'succeeded',
      agentsCached: 1,
    });
  });

  it("ends a dead run's agents, and spares the process that has its id now", async () => {
    const world = createWorkflowWorld();
    world.script(twoAgents);
    const child = world.startFlow();
    await world.journaled('attempt_started', 2);
    await world.launched(2);
    await kill9(child);
    const stranger = world.start('sleep', ['600']);
    const lock = readdirSync(world.runFile('')).find((name) => name.startsWith('lock-'));
    renameSync(world.runFile(lock), world.runFile(lock.replace(`-${child.pid}-`, `-${stranger.pid}-`)));

    const { json: pruned } = await world.harn(['workflow', 'prune', '--all', '--json']);
    expect(pruned.runs[0]).to.include({ status: 'abandoned', reason: 'live' });
    expect((await stop(world, '--force')).json).to.include({ status: 'abandoned', how: 'leftovers' });
    expect({ stranger: isAlive(stranger.pid), agent: isAlive(world.calls()[1].pid) }).to.eql({
      stranger: true,
      agent: false,
    });
  });

  it('kills a run that cannot respond, with --force', async () => {
    const world = createWorkflowWorld();
    world.script(({ log }) => {
      log('Blocking');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    });
    const child = world.startFlow();
    await world.journaled('log');
    expect((await stop(world, '--force')).json).to.include({ status: 'abandoned', how: 'killed' });
    expect((await child.done).signal).to.equal('SIGKILL');
  });
});
