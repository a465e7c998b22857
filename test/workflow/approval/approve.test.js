import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { digestOfBytes } from '../../../src/base/store/digest.ts';
import { createRegistry } from '../../../src/catalog/registry/registry.ts';
import { answerApprovals } from '../../../src/workflow/approval/answer.ts';
import { hostWorkflow } from '../../../src/workflow/run.ts';
import { findRunFolder } from '../../../src/workflow/run-folder.ts';
import { createWorkflowWorld } from '../../support/workflows.js';

/** Plays one script again and again as one run, through the library. */
function createRun(main) {
  const world = createWorkflowWorld();
  const commit = (message) => {
    world.git('commit', '--quiet', '--allow-empty', '--message', message);
    return world.git('rev-parse', 'HEAD');
  };
  const first = commit('Start');
  let resume;
  return {
    ...world,
    first,
    commit,
    async next(options) {
      const report = await world.play(main, { resume, ...options });
      resume = report.runId;
      return report;
    },
    answer: (options) =>
      answerApprovals(findRunFolder(world.cwd, resume), {
        root: world.cwd,
        env: world.env,
        approved: true,
        ...options,
      }),
  };
}

const standings = ({ approvals }) =>
  approvals.map(({ label, status, superseded }) => `${label} ${status}${superseded ? ', superseded' : ''}`);

describe('approve()', () => {
  it('ends the run as waiting, past no catch or finally, once running agents have settled', async () => {
    const seen = [];
    const run = createRun(async ({ agent, approve }) => {
      const beside = agent('one hold=go').then(() => agent('two'));
      try {
        return { ...(await approve({ label: 'plan', show: 'The plan' })), beside: typeof (await beside) };
      } catch {
        seen.push('catch');
      } finally {
        seen.push('finally');
      }
    });
    const waiting = await run.next({ onEntry: ({ type }) => type === 'approval_asked' && run.release('go') });
    expect({ status: waiting.status, seen, prompts: run.prompts() }).to.eql({
      status: 'waiting',
      seen: [],
      prompts: ['one hold=go', 'two'],
    });

    await run.answer({ approved: false, note: 'Too long.' });
    expect(run.proof().approvals[0]).to.include({
      status: 'rejected',
      note: 'Too long.',
      via: 'command',
      showDigest: digestOfBytes('The plan'),
    });
    expect(JSON.stringify(run.proof())).not.to.include('The plan');
    expect(await run.next()).to.deep.include({
      status: 'succeeded',
      agentsSpawned: 0,
      result: { approved: false, note: 'Too long.', beside: 'string' },
    });
  });

  it('does not let a script succeed by leaving it unawaited', async () => {
    const run = createRun(({ approve }) => void approve({ label: 'plan', show: '' }));
    expect((await run.next()).status).to.equal('waiting');
  });

  it('asks again when the text or the commit has changed, and gives the commit that was shown', async () => {
    const run = createRun(({ approve, args }) => approve({ label: 'merge', show: args.text, rev: 'main' }));
    await run.next({ args: { text: 'a' } });
    await run.answer();
    expect(standings(await run.next({ args: { text: 'b' } }))).to.eql([
      'merge approved, superseded',
      'merge waiting',
    ]);

    const moved = run.commit('Unseen');
    const { answered, warnings } = await run.answer();
    expect(answered[0].commit).to.equal(run.first);
    expect(warnings[0]).to.include('A resume will ask again.');
    const again = await run.next();
    expect(again.approvals.at(-1)).to.include({ number: 3, status: 'waiting', commit: moved });

    expect(await run.answer({ which: '2' }).catch((error) => error)).to.include({ code: 'not_waiting' });
    await run.answer({ which: '3' });
    expect((await run.next()).result).to.eql({ approved: true, commit: moved });
  });

  it('stops the script when the branch moves while a person reads', async () => {
    const run = createRun();
    const report = await hostWorkflow(
      {
        script: {
          default: ({ approve }) =>
            approve({ label: 'merge', show: '', rev: 'main' })
              .catch(() => {})
              .finally(() => run.write('went-on', '')),
        },
        registry: createRegistry([]),
        cwd: run.cwd,
        env: run.env,
      },
      { ask: async () => ({ approved: Boolean(run.commit('Unseen')) }) },
    );
    expect({ code: report.error.code, wentOn: existsSync(run.path('went-on')) }).to.eql({
      code: 'rev_moved',
      wentOn: false,
    });
  });

  it('keeps the answers of identical calls in parallel() apart, and lets an answered lane go on', async () => {
    const run = createRun(({ agent, approve, parallel }) =>
      parallel(
        [0, 1, 2].map((lane) => async () => {
          const { approved } = await approve({ label: 'same', show: 'same' });
          if (approved) await agent(`lane ${lane}`);
          return approved;
        }),
      ),
    );
    expect(await run.next()).to.include({ status: 'waiting', itemsFailed: 0 });
    for (const which of [undefined, 'same'])
      expect((await run.answer({ which }).catch((error) => error)).message).to.include(
        'Several approvals wait',
      );
    expect((await run.answer({ which: '2' })).waiting.map(({ number }) => number)).to.eql([1, 3]);
    expect({ status: (await run.next()).status, prompts: run.prompts() }).to.eql({
      status: 'waiting',
      prompts: ['lane 1'],
    });
    await run.answer({ approved: false, all: true });
    expect((await run.next()).result).to.eql([false, true, false]);
  });

  it('gives a caught failure again instead of new work, until the run fails, and then asks again', async () => {
    const run = createRun(async ({ agent, approve, args }) => {
      await agent('first');
      const outcome = await agent('flaky fail=upstream:1', { maxAttempts: 1 }).then(
        () => 'new work',
        ({ code, retryable }) => ({ code, retryable }),
      );
      await approve({ label: 'merge', show: 'Says nothing of the failure' });
      if (args.end === 'throw') throw new Error('No good.');
      return outcome;
    });
    await run.next();
    await run.answer();
    expect(await run.next()).to.deep.include({
      agentsSpawned: 0,
      result: { code: 'upstream', retryable: true },
    });

    expect((await run.next({ args: { end: 'throw' } })).status).to.equal('failed');
    const retried = await run.next({ args: { end: 'return' } });
    expect({ spawned: retried.agentsSpawned, standings: standings(retried) }).to.eql({
      spawned: 1,
      standings: ['merge approved, superseded', 'merge waiting'],
    });
  });

  it('keeps an approval when an agent after it fails, and tries that agent again', async () => {
    const run = createRun(async ({ agent, approve }) => {
      await approve({ label: 'plan', show: '' });
      await agent('flaky fail=upstream:1', { maxAttempts: 1 });
    });
    await run.next();
    await run.answer();
    expect((await run.next()).status).to.equal('failed');
    const report = await run.next();
    expect({ status: report.status, standings: standings(report) }).to.eql({
      status: 'succeeded',
      standings: ['plan approved'],
    });
  });

  it('replays a check whose output was shown, unless its tree has changed', async () => {
    const run = createRun(async ({ approve, check }) => {
      const { output } = await check('cat file; echo $$');
      return approve({ label: 'merge', show: output });
    });
    run.write('file', 'old\n');
    await run.next();
    await run.answer();
    run.write('file', 'new\n');
    expect((await run.next()).approvals.at(-1).show).to.match(/^new\n/);
    await run.answer();
    expect((await run.next()).status).to.equal('succeeded');
  });

  it('asks nobody about work that a limit has cut short', async () => {
    const run = createRun(async ({ agent, approve, parallel }) => {
      await parallel([() => agent('one'), () => agent('two')]);
      await approve({ label: 'merge', show: '' });
    });
    const { error, approvals } = await run.next({ maxAgents: 1 });
    expect({ code: error.code, approvals }).to.eql({ code: 'limit', approvals: undefined });
    expect(await run.next({ maxAgents: 2 })).to.include({ status: 'waiting', agentsSpawned: 1 });
  });

  it('refuses a wrong call', async () => {
    const run = createRun(({ approve }) =>
      Promise.all(
        [
          { label: 'a' },
          { label: ' ', show: '' },
          { label: 'a', show: '', ref: 'main' },
          { label: 'a', show: '', rev: 'nope' },
        ].map((options) => approve(options).catch(({ message }) => message)),
      ),
    );
    expect((await run.next()).result).to.eql([
      'approve(), show: must be text, such as a plan or a diff.',
      'approve(), label: must not be empty.',
      'approve(): Unrecognized key: "ref".',
      `"nope" names no commit in ${run.cwd}.`,
    ]);
  });
});
