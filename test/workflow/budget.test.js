import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld, kill9 } from '../support/workflows.js';

const tenAgents = ({ agent, parallel }) =>
  parallel(Array.from({ length: 10 }, (_, n) => () => agent(`task ${n}`)));

describe('workflow budgets', () => {
  for (const [flag, low, high] of [
    ['--budget-usd', '0.25', '1'],
    ['--budget-tokens', '250', '1000'],
  ]) {
    it(`${flag} stops new agents, counts earlier legs, and may be met exactly`, async () => {
      const world = createWorkflowWorld();
      world.script(tenAgents);
      const first = await world.flow(flag, low, '--concurrency', '1');
      expect({ code: first.code, errorCode: first.json.error.code, calls: world.calls().length }).to.eql({
        code: 1,
        errorCode: 'budget',
        calls: 3,
      });

      const again = await world.flow('--resume', world.runId());
      expect({ code: again.code, agentsCached: again.json.agentsCached, calls: world.calls().length }).to.eql(
        { code: 1, agentsCached: 3, calls: 3 },
      );

      const raised = await world.flow('--resume', world.runId(), flag, high);
      expect(raised.json).to.include({ status: 'succeeded', agentsSpawned: 7, costUsd: 1 });
    });
  }

  it('fails a run whose last agent passes the budget', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent }) => agent('x'), { budgetUsd: 0.05 });
    expect({ status: report.status, errorCode: report.error.code, result: report.result }).to.eql({
      status: 'failed',
      errorCode: 'budget',
      result: world.calls()[0].answer,
    });
  });

  it('stops the agents that are running once they have used it up together, and runs them again on a resume', async () => {
    const world = createWorkflowWorld();
    const main = async ({ agent, pipeline }) => [
      await agent('first'),
      ...(await pipeline([1, 2, 3], (n) => agent(`early hold=go ${n}`).catch(({ code }) => code))),
    ];
    const { runId, error, result, costUsd } = await world.play(main, { budgetUsd: 0.35 });
    expect({ error, stopped: result.slice(1), costUsd }).to.eql({
      error: {
        code: 'budget',
        message: 'The budget of $0.35 is used up: $0.40 spent.',
        hint: 'Resume with a higher --budget-usd.',
      },
      stopped: ['budget', 'budget', 'budget'],
      costUsd: 0.4,
    });
    world.release('go');
    const resumed = await world.play(main, { resume: runId, budgetUsd: 1 });
    expect(resumed).to.include({ status: 'succeeded', agentsCached: 1, agentsSpawned: 3 });
  });

  it('stops retries too', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent }) => agent('json=9', { schema: { type: 'object' } }), {
      budgetUsd: 0.1,
    });
    expect({ errorCode: report.error.code, calls: world.calls().length }).to.eql({
      errorCode: 'budget',
      calls: 1,
    });
  });

  it('counts what an agent had spent when its run was killed', async () => {
    const world = createWorkflowWorld();
    world.script(({ agent }) => agent('early hold=go'));
    const child = world.startFlow();
    await world.journaled('attempt_spent');
    await kill9(child);
    world.release('go');
    const { json } = await world.flow('--resume', world.runId());
    expect(json).to.deep.include({ costUsd: 0.2, usage: { inputTokens: 180, outputTokens: 20 } });
    expect(json.unknowns.map(({ code }) => code)).to.include('crash');
  });

  it('refuses a money budget for an adapter that reports no cost, and points to the token budget', async () => {
    const world = createWorkflowWorld();
    world.script(({ agent }) => agent('x', { adapter: 'fake-tokens' }));
    const asDefault = await world.flow('--adapter', 'fake-tokens', '--budget-usd', '1');
    expect({ code: asDefault.code, hasState: existsSync(world.path('.harnery')) }).to.eql({
      code: 2,
      hasState: false,
    });
    const named = await world.flow('--budget-usd', '1');
    for (const { error } of [asDefault.json, named.json]) {
      expect(error.code).to.equal('unsupported');
      expect(error.hint).to.contain('--budget-tokens');
    }
    expect(world.calls()).to.eql([]);
    expect((await world.flow('--budget-tokens', '100')).code).to.equal(0);
  });

  it('starts no more agents once a turn has withheld the cost that its adapter claims', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(async ({ agent }) => [await agent('silent'), await agent('next')], {
      budgetUsd: 5,
    });
    expect(report.error.message).to.contain('reported no cost');
    expect(world.prompts()).to.eql(['silent']);
  });

  it('allows 100 agents by default, and fails the run even when the script swallows the refusal', async () => {
    const world = createWorkflowWorld();
    world.program('fake-vendor', `#!/bin/sh\necho '{"outcome":{"text":"ok"}}'`);
    const main = ({ agent, parallel }) => parallel(Array.from({ length: 101 }, () => () => agent('x')));
    const report = await world.play(main);
    expect({
      status: report.status,
      errorCode: report.error.code,
      agentsSpawned: report.agentsSpawned,
    }).to.eql({ status: 'failed', errorCode: 'limit', agentsSpawned: 100 });
    const resumed = await world.play(main, { resume: report.runId, maxAgents: 101 });
    expect(resumed).to.include({ status: 'succeeded', agentsSpawned: 1, agentsCached: 100 });
  });
});
