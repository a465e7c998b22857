import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { createWorkflowWorld, kill9 } from '../support/workflows.js';
import { HARN, isAlive, parseReport, until } from '../support/world.js';

describe('after kill -9', () => {
  it('a resume, and a resume of that, repeat no finished agent and keep each answer', async () => {
    const world = createWorkflowWorld();
    world.script(async ({ agent, parallel }) => {
      const large = await agent('size=1048576');
      const same = await parallel([1, 2, 3].map(() => () => agent('same')));
      return { large, same, rest: [await agent('hold=one'), await agent('hold=two')] };
    });
    const first = world.startFlow();
    await world.launched(5);
    await kill9(first);
    const before = await world.harn(['workflow', 'show', world.runId(), '--json']);
    expect(before.json.status).to.equal('abandoned');

    const second = world.startFlow('--resume', world.runId());
    await world.launched(6);
    world.release('one');
    await world.launched(7);
    await kill9(second);
    world.release('two');
    const { code, json } = await world.flow('--resume', world.runId());

    const calls = world.calls();
    expect(world.prompts().join()).to.equal(
      'size=1048576,same,same,same,hold=one,hold=one,hold=two,hold=two',
    );
    expect({ code, agentsCached: json.agentsCached, agentsSpawned: json.agentsSpawned }).to.eql({
      code: 0,
      agentsCached: 5,
      agentsSpawned: 1,
    });
    expect(json.result.large).to.equal(calls[0].answer.padEnd(1048576, 'é'));
    const started = world
      .entries('attempt_started')
      .slice(1, 4)
      .sort((a, b) => a.call - b.call);
    expect(json.result.same).to.eql(
      started.map(({ process }) => calls.find(({ pid }) => pid === process.pid).answer),
    );
    expect(new Set(json.result.same).size).to.equal(3);
    expect((await world.verify()).code).to.equal(0);
  });

  for (const written of [true, false]) {
    it(`a resume first ends an agent that was left behind, ${written ? 'even one without a tag' : 'even one not yet in the journal'}`, async () => {
      const world = createWorkflowWorld();
      if (written) {
        world.program('untagged', world.read(`${world.bin}/fake-vendor`));
        world.program('fake-vendor', '#!/bin/sh\nexec env -u HARN_PROCESS_TAGS untagged "$@"');
      }
      world.script(({ agent }) => agent('daemon hold=go'));
      const child = world.startFlow();
      await world.launched(1);
      await world.journaled('attempt_started');
      await kill9(child);
      const journal = world.runFile('journal.jsonl');
      if (!written) writeFileSync(journal, world.read(journal).replace(/[^\n]*\n$/, ''));
      const [{ pid, daemon }] = world.calls();
      expect({ vendorAlive: isAlive(pid), daemonAlive: isAlive(daemon) }).to.eql({
        vendorAlive: true,
        daemonAlive: true,
      });

      const resumed = world.startFlow('--resume', world.runId());
      await world.launched(2);
      expect({ vendorAlive: isAlive(pid), daemonAlive: isAlive(daemon) }).to.eql({
        vendorAlive: false,
        daemonAlive: false,
      });
      world.release('go');
      expect((await resumed.done).code).to.equal(0);
    });
  }

  it('a resume removes the index of a snapshot that was being taken', async () => {
    const world = createWorkflowWorld();
    const wait = 'touch "$HOME/held"; until test -f "$HOME/go" -o ! -d "$HOME"; do sleep 0.05; done; cat';
    world.git('config', 'filter.slow.clean', wait);
    world.write('.gitattributes', 'slow filter=slow\n');
    world.write('slow', 'text');
    world.script(({ check }) => check('true'));
    const child = world.startFlow();
    await until(() => existsSync(`${world.home}/held`));
    await kill9(child);
    expect(readdirSync(world.env.TMPDIR).join()).to.match(/^harn-index-/);
    world.release('go');
    expect((await world.flow('--resume', world.runId())).code).to.equal(0);
    expect(readdirSync(world.env.TMPDIR)).to.eql([]);
  });

  it('a resume removes the checkout of a check that was running, and no other', async () => {
    const world = createWorkflowWorld();
    world.script(({ check }) => check('until test -f "$HOME/go" -o ! -d "$HOME"; do sleep 0.05; done'));
    const child = world.startFlow();
    await world.journaled('check_started');
    await kill9(child);
    expect(readdirSync(world.env.TMPDIR)).to.have.length(1);
    world.write(`${world.env.TMPDIR}/harn-checkout-other/file`, '');
    world.release('go');
    expect((await world.flow('--resume', world.runId())).code).to.equal(0);
    expect(readdirSync(world.env.TMPDIR)).to.eql(['harn-checkout-other']);
  });

  it('a journal cut at any byte resumes', async () => {
    const world = createWorkflowWorld();
    world.program('fake-vendor', `#!/bin/sh\necho '{"outcome":{"text":"é'$$'"}}'`);
    const main = ({ agent, pipeline }) =>
      pipeline(
        ['a', 'b'],
        (item) => agent(item),
        () => agent('same'),
      );
    const { runId, journalPath } = await world.play(main);
    const whole = readFileSync(journalPath);
    const resumes = async (length) => {
      writeFileSync(journalPath, whole);
      truncateSync(journalPath, length);
      const kept = world.entries('attempt_ended').length;
      const report = await world.play(main, { resume: runId });
      expect(report).to.include({ status: 'succeeded', agentsCached: kept, agentsSpawned: 4 - kept });
    };
    const line = whole.indexOf('\n');
    const examples = [[0], [line], [line + 1], [whole.indexOf('é') + 1], [whole.length - 1]];
    await fc.assert(fc.asyncProperty(fc.noBias(fc.nat(whole.length)), resumes), {
      seed: 6,
      numRuns: 40,
      examples,
    });
    expect((await world.verify()).code).to.equal(0);
  });
});

describe('one process owns a run', () => {
  it('so a second is refused, and the first is not disturbed', async () => {
    const world = createWorkflowWorld();
    world.script(({ agent }) => agent('hold=go'));
    const owner = world.startFlow();
    await world.launched(1);
    const second = await world.flow('--resume', world.runId());
    expect({ code: second.code, errorCode: second.json.error.code }).to.eql({ code: 2, errorCode: 'locked' });
    expect(second.json.error.message).to.contain(`process ${owner.pid}`);
    expect((await world.harn(['workflow', 'list', '--json'])).json.runs[0].status).to.equal('running');
    world.release('go');
    expect((await owner.report()).json).to.include({ status: 'succeeded', agentsSpawned: 1 });
  });

  it('also when several race for the lock of a dead one', async () => {
    const world = createWorkflowWorld();
    world.script(({ agent }) => agent('hold=go'));
    const dead = world.startFlow();
    await world.launched(1);
    await kill9(dead);
    const racers = [1, 2, 3, 4].map(() => world.startFlow('--resume', world.runId()));
    await until(() => racers.filter(({ exitCode }) => exitCode === 2).length === 3);
    world.release('go');
    const ends = await Promise.all(racers.map((racer) => racer.done));
    expect(ends.map(({ code }) => code).sort()).to.eql([0, 2, 2, 2]);
    expect(readdirSync(world.runFile('')).filter((name) => name.startsWith('lock'))).to.eql([]);
  });
});

describe('a run that is stopped', () => {
  it('by a script that throws ends what its finished agents left running', async () => {
    const world = createWorkflowWorld();
    const { status } = await world.play(async ({ agent }) => {
      await agent('daemon');
      throw new Error('Boom');
    });
    expect({ status, daemonAlive: isAlive(world.calls()[0].daemon) }).to.eql({
      status: 'failed',
      daemonAlive: false,
    });
  });

  it('by the loss of its folder says so, and promises no resume', async () => {
    const world = createWorkflowWorld();
    // Storing a long answer makes the folder anew.
    const long = 'x'.repeat(5000);
    world.program('fake-vendor', `#!/bin/sh\ngit clean -fdxq; echo '{"outcome":{"text":"${long}"}}'`);
    world.script(({ agent }) => agent('x'));
    const { code, json } = await world.flow();
    expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: 'io' });
    expect(json.error.message).to.contain('was removed during the run');
    expect(json.error.hint).not.to.contain('--resume');
  });

  for (const [signal, exitCode] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ]) {
    it(`by ${signal} ends every child, leaves an interrupted proof, and resumes`, async () => {
      const world = createWorkflowWorld();
      world.script(async ({ agent, check, parallel }) => {
        const { spawn } = await import('node:child_process');
        const waiting = 'echo $$ > "$HOME/$0"; until test -f "$HOME/go" -o ! -d "$HOME"; do sleep 0.05; done';
        spawn('sh', ['-c', waiting, 'own.pid'], { detached: true, stdio: 'ignore' });
        await agent('daemon');
        await parallel([
          () => check(`sh -c '${waiting}' check.pid`),
          ...[1, 2, 3].map(() => () => agent('daemon hold=go')),
        ]);
        (await import('node:fs')).writeFileSync('went-on', '');
      });
      const child = world.startFlow('--concurrency', '2');
      await world.launched(3);
      const pidIn = (name) =>
        until(() => existsSync(`${world.home}/${name}`) && Number(world.read(`${world.home}/${name}`)));
      const pids = [
        await pidIn('own.pid'),
        await pidIn('check.pid'),
        ...world.calls().flatMap(({ pid, daemon }) => [pid, daemon]),
      ];
      child.kill(signal);
      const { code, json } = await child.report();

      expect({ code, status: json.status, agentsFailed: json.agentsFailed }).to.eql({
        code: exitCode,
        status: 'interrupted',
        agentsFailed: 0,
      });
      expect(pids.filter(isAlive)).to.eql([]);
      expect({ calls: world.calls().length, wentOn: existsSync(world.path('went-on')) }).to.eql({
        calls: 3,
        wentOn: false,
      });
      expect(readdirSync(world.env.TMPDIR)).to.eql([]);
      expect((await world.verify()).json).to.include({ valid: true, status: 'interrupted' });
      world.release('go');
      expect((await world.flow('--resume', world.runId())).json).to.include({
        status: 'succeeded',
        agentsCached: 1,
      });
    });
  }

  for (const [what, size] of [
    ['journal', 0],
    ['stored result', 100_000],
  ]) {
    it(`by a ${what} that cannot be written says why, ends its agents, and resumes`, async () => {
      const world = createWorkflowWorld();
      world.script(async ({ agent, args }) => {
        const held = agent('hold=go');
        for (let n = 0; n < 12; n++) await agent(`${n} size=${n === 2 ? args.size : 0}`).catch(() => {});
        return held;
      });
      const command = [
        process.execPath,
        HARN,
        'workflow',
        'run',
        world.scriptPath,
        '--json',
        '--arg',
        `size=${size}`,
      ];
      const full = await world.run('bash', ['-c', 'ulimit -f 12; exec "$@"', 'bash', ...command]);
      const { error } = parseReport(full);
      expect({ code: full.code, errorCode: error.code }).to.eql({ code: 2, errorCode: 'io' });
      expect(error.message).to.match(/^Cannot write .*: the file is too large/);
      expect(error.hint).to.contain(`--resume ${world.runId()}`);
      expect(
        world
          .calls()
          .map(({ pid }) => pid)
          .filter(isAlive),
      ).to.eql([]);

      const finished = world.entries('attempt_ended').filter(({ result }) => result).length;
      expect(finished).to.be.within(2, 11);
      world.release('go');
      const { json } = await world.flow('--resume', world.runId());
      expect(json).to.include({ status: 'succeeded', agentsCached: finished, agentsSpawned: 13 - finished });
      expect((await world.verify()).code).to.equal(0);
    });
  }
});
