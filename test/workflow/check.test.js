import { rmSync } from 'node:fs';
import { expect } from 'chai';
import { commit, fingerprint } from '../support/repositories.js';
import { createWorkflowWorld, kill9, ONE_CRITERION } from '../support/workflows.js';

const meta = ONE_CRITERION;

describe('check()', () => {
  it('makes the run exit 1 when it fails, whatever the agent and the script say', async () => {
    const world = createWorkflowWorld();
    world.script(async ({ agent, check, evidence }) => {
      await agent('All tests pass.');
      const result = await check('echo out; echo err >&2; exit 3', { label: 'tests', acceptanceIds: ['ok'] });
      evidence({ label: 'tests', status: 'passed', acceptanceIds: ['ok'] });
      return result;
    }, meta);
    const { code, json } = await world.flow();
    expect({ code, errorCode: json.error.code, unsatisfied: json.acceptance.unsatisfied }).to.eql({
      code: 1,
      errorCode: 'acceptance',
      unsatisfied: 1,
    });
    expect(json.result).to.include({ ok: false, exitCode: 3 });
    expect(json.result.output.split('\n')).to.include.members(['out', 'err']);
    expect(world.proof().evidence.map(({ source, status }) => `${source} ${status}`)).to.eql([
      'engine failed',
      'workflow passed',
    ]);
  });

  it('fails a run that declares no criteria too, unless it is advisory', async () => {
    const world = createWorkflowWorld();
    expect((await world.play(({ check }) => check('false'))).error.code).to.equal('check_failed');
    expect((await world.play(({ check }) => check('false', { advisory: true }))).status).to.equal(
      'succeeded',
    );
  });

  it('leaves the verdict to the criteria when it bears on none, and says that it failed', async () => {
    const world = createWorkflowWorld();
    commit(world);
    const bestOfTwo = async ({ agent, check }) => {
      for (const name of ['bad', 'good']) {
        const { branch: rev } = await agent.detailed(`write=${name}`, { isolation: 'worktree' });
        if ((await check('test -f good', { rev })).ok)
          await check('cat good', { rev, acceptanceIds: ['ok'] });
      }
    };
    const { status, warnings } = await world.play(bestOfTwo, { meta });
    expect({ status, warnings }).to.eql({
      status: 'succeeded',
      warnings: ['The check "test -f good" failed, but bears on no criterion.'],
    });
  });

  it("fails the run when a criterion's command fails later, without naming the criterion", async () => {
    const world = createWorkflowWorld();
    const main = async ({ check }) => {
      await check('! test -f broken', { acceptanceIds: ['ok'] });
      world.write('broken', '');
      await check('! test -f broken');
    };
    expect((await world.play(main, { meta })).error.code).to.equal('check_failed');
  });

  it('sees new and uncommitted files but no ignored ones, names the tree, and changes nothing', async () => {
    const world = createWorkflowWorld();
    commit(world, { '.gitignore': 'ignored\n', 'sub/tracked': 'old ' });
    for (const name of ['tracked', 'new', 'ignored']) world.write(`sub/${name}`, `${name} `);
    const before = fingerprint(world);
    const { result } = await world.play(
      async ({ check }) => [
        (await check('cat *; pwd; rm *')).output,
        (await check('cat *', { rev: 'HEAD' })).output,
      ],
      { cwd: world.path('sub') },
    );
    expect(result).to.eql([`new tracked ${world.path('sub')}\n`, 'old ']);
    expect(fingerprint(world)).to.eql(before);
    const trees = [`${commit(world)}^{tree}`, 'HEAD~^{tree}'].map((name) => world.git('rev-parse', name));
    expect(world.proof().evidence.map(({ tree }) => tree)).to.eql(trees);
  });

  it('is judged by the latest outcome of each command', async () => {
    const world = createWorkflowWorld();
    const judge = async (...commands) => {
      rmSync(world.path('done'), { force: true });
      const main = async ({ check }) => {
        for (const [round, command] of commands.entries()) {
          await check(command, { label: `round ${round}`, acceptanceIds: ['ok'] });
          world.write('done', '');
        }
      };
      const { status, criteria } = await world.play(main, { meta });
      return `${status} ${criteria[0].status}`;
    };
    expect(await judge('test -f done', 'test -f done')).to.equal('succeeded satisfied');
    expect(await judge('! test -f done', '! test -f done')).to.equal('failed unsatisfied');
    expect(await judge('false', 'true')).to.equal('failed unsatisfied');
    expect(await judge()).to.equal('failed unknown');
  });

  it('fails at its deadline', async () => {
    const world = createWorkflowWorld();
    const { result, status } = await world.play(({ check }) =>
      check('trap "exit 0" TERM; sleep 600', { timeoutMs: 100 }),
    );
    expect({ status, ok: result.ok, exitCode: result.exitCode }).to.eql({
      status: 'failed',
      ok: false,
      exitCode: null,
    });
  });

  it('fails the run when it cannot be run, even if the script swallows that', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ check }) =>
      check('true', { rev: 'nope' }).catch(({ message }) => message),
    );
    expect(report.result).to.contain('"nope" names no commit');
    expect(report.error.message).to.contain('could not run');
  });
});

describe('check() on a resume', () => {
  it('is replayed when agents came after it, so their prompts still match', async () => {
    const world = createWorkflowWorld();
    world.script(async ({ agent, check }) => {
      const test = () => check('echo $$; test -f fixed', { acceptanceIds: ['ok'] });
      await agent(`write=fixed \n${(await test()).output}`);
      await agent('hold=go');
      await test();
    }, meta);
    const child = world.startFlow();
    await world.launched(2);
    await kill9(child);
    world.release('go');
    const { json } = await world.flow('--resume', world.runId());
    expect(json).to.include({ status: 'succeeded', agentsCached: 1, agentsSpawned: 1 });
    expect(world.proof().evidence.map(({ status, replayed }) => ({ status, replayed }))).to.eql([
      { status: 'failed', replayed: true },
      { status: 'passed', replayed: undefined },
    ]);
  });

  it('is replayed when it had failed, but an agent or a budget ended the run', async () => {
    const main = async ({ agent, check, args }) => {
      await agent(`fix \n${(await check('echo $$; false')).output}`);
      await agent(args.last);
    };
    for (const options of [{ args: { last: 'fail=auth:1' } }, { args: { last: 'x' }, budgetUsd: 0.1 }]) {
      const world = createWorkflowWorld();
      const { runId } = await world.play(main, options);
      const resumed = await world.play(main, { resume: runId, budgetUsd: 1 });
      expect(resumed).to.include({ status: 'failed', agentsCached: 1, agentsSpawned: 1 });
    }
  });

  it('is replayed when an agent before it has only failed again', async () => {
    const world = createWorkflowWorld();
    const main = async ({ agent, check }) => {
      await agent('fail=auth').catch(() => {});
      return agent((await check('echo $$')).output);
    };
    const { runId, result } = await world.play(main);
    expect(await world.play(main, { resume: runId })).to.include({ result, agentsCached: 1 });
  });

  const checkThenSummarise = async ({ agent, check }) => {
    const { ok, output } = await check('echo $$; test -f good', { acceptanceIds: ['ok'] });
    await agent(output);
    return ok;
  };

  it('never lets a replayed pass vouch for work that has changed since', async () => {
    const world = createWorkflowWorld();
    world.write('good', '');
    const { runId } = await world.play(checkThenSummarise, { meta });
    const resume = () => world.play(checkThenSummarise, { meta, resume: runId });
    for (const _ of [1, 2]) expect(await resume()).to.include({ status: 'succeeded', agentsSpawned: 0 });
    rmSync(world.path('good'));
    expect(await resume()).to.include({ status: 'failed', agentsSpawned: 0 });
  });

  it('runs again when it had failed the run, and sees a repair', async () => {
    const world = createWorkflowWorld();
    const { runId, status } = await world.play(checkThenSummarise, { meta });
    world.write('good', '');
    const resumed = await world.play(checkThenSummarise, { meta, resume: runId });
    expect({ status, resumedStatus: resumed.status, result: resumed.result }).to.eql({
      status: 'failed',
      resumedStatus: 'succeeded',
      result: true,
    });
  });

  it('runs again when the agent before it did', async () => {
    const world = createWorkflowWorld();
    const main = async ({ agent, check, args }) => {
      await agent(`write=work ${args.version}`);
      const { output } = await check('cat work');
      await agent('after');
      return output;
    };
    const { runId } = await world.play(main, { args: { version: 'one' } });
    expect((await world.play(main, { args: { version: 'two' }, resume: runId })).result).to.equal(
      'write=work two\n',
    );
  });
});
