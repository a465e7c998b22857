import { expect } from 'chai';
import { createWorkflowWorld } from '../support/workflows.js';
import { until } from '../support/world.js';

const SCHEMA = { type: 'object', required: ['z'] };
const codeOf = (call) =>
  call.then(
    () => 'answered',
    (error) => error.code,
  );

describe('agent()', () => {
  it('sends the model and effort, and resolves to the text', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent }) => agent('hello', { model: 'm1', effort: 'high' }));
    const [call] = world.calls();
    expect(call).to.include({ prompt: 'hello', model: 'm1', effort: 'high' });
    expect(report).to.deep.include({
      status: 'succeeded',
      result: call.answer,
      agentsSpawned: 1,
      costUsd: 0.1,
    });
  });

  it('refuses, before launch and with a typed error, what it cannot honour', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent }) =>
      Promise.all(
        [
          agent('x', { adapter: 'fake-tokens', effort: 'high' }),
          agent('x', { adapter: 'faek' }),
          agent('x', { efort: 'high' }),
          agent('x', { rev: 'HEAD' }),
          agent(undefined),
          agent('x'.repeat(8 * 1024 * 1024 + 1)),
        ].map((call) => call.catch(({ code, hint }) => `${code} ${hint}`)),
      ),
    );
    expect(report.result.map((text) => text.split(' ')[0])).to.eql([
      'unsupported',
      'unknown_adapter',
      'usage',
      'usage',
      'usage',
      'limit',
    ]);
    expect(report.result[2]).to.contain('Did you mean "effort"?');
    expect(world.calls()).to.eql([]);
    expect(report).to.include({ status: 'failed', agentsSpawned: 0, agentsFailed: 6 });
    expect(report.error.code).to.equal('agents_failed');
    expect(world.proof().adapters).to.eql([]);
  });

  it('retries only what is retryable, and counts what failed attempts spent', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent }) =>
      Promise.all([
        codeOf(agent('fail=rate_limit:1')),
        agent('fail=auth').catch(({ code, retryable }) => [code, retryable]),
        agent('fail=upstream', { maxAttempts: 1 }).catch(({ code, retryable }) => [code, retryable]),
      ]),
    );
    expect(report.result).to.eql(['answered', ['auth', false], ['upstream', true]]);
    expect(world.calls()).to.have.length(4);
    expect(report).to.include({ status: 'succeeded', agentsSpawned: 3, agentsFailed: 2, costUsd: 0.4 });
  });

  it('asks again, saying what was wrong, when a reply breaks the schema', async () => {
    const world = createWorkflowWorld();
    const { result } = await world.play(async ({ agent }) => [
      await agent('json=2', { schema: SCHEMA }),
      await codeOf(agent('json=9', { schema: SCHEMA, maxAttempts: 2 })),
    ]);
    const calls = world.calls();
    expect(result).to.eql([{ z: calls[1].answer, a: 1 }, 'schema']);
    expect(calls[1].prompt).to.contain('does not fit the schema');
    expect(calls).to.have.length(4);
  });

  it('stops one agent on its own signal or deadline, and goes on', async () => {
    const world = createWorkflowWorld();
    const { result, status } = await world.play(async ({ agent }) => {
      const controller = new AbortController();
      const stopped = codeOf(agent('hold=never', { signal: controller.signal }));
      await world.launched(1);
      controller.abort();
      return [
        await stopped,
        await codeOf(agent('hold=never', { timeoutMs: 50 })),
        await codeOf(agent('next')),
      ];
    });
    expect({ status, result }).to.eql({
      status: 'succeeded',
      result: ['interrupted', 'timeout', 'answered'],
    });
  });

  it('runs four at once by default', async () => {
    const world = createWorkflowWorld();
    let [running, most] = [0, 0];
    const onEntry = ({ type }) => {
      running += Number(type === 'attempt_started') - Number(type === 'attempt_ended');
      most = Math.max(most, running);
      if (running === 4) world.release('go');
    };
    await world.play(({ agent }) => Promise.all(Array.from({ length: 9 }, () => agent('hold=go'))), {
      onEntry,
    });
    expect({ most, calls: world.calls().length }).to.eql({ most: 4, calls: 9 });
  });

  it('waits for an agent that the script did not await, and says so', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent }) => {
      void agent('first').then(() => agent('second'));
      void agent('fail=auth');
    });
    expect(report).to.include({ status: 'succeeded', agentsSpawned: 3, agentsFailed: 1 });
    expect(report.warnings.join()).to.contain('Is an await missing?');
  });

  it('keeps a key from every agent of a subscription-only run', async () => {
    const world = createWorkflowWorld();
    const main = ({ agent }) => agent('x', { env: { FAKE_API_KEY: 'dummy' } });
    await world.play(main, { subscriptionOnly: true });
    await world.play(main, { subscriptionOnly: false });
    expect(world.calls().map(({ key }) => key)).to.eql([undefined, 'dummy']);
  });
});

describe('parallel() and pipeline()', () => {
  it('keep their order, and make a failed item null and count it', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent, parallel }) =>
      parallel([
        () => agent('hold=go'),
        () => agent('fail=auth'),
        () => agent('quick').finally(() => world.release('go')),
        () => JSON.parse('{'),
      ]),
    );
    const answer = (prompt) => world.calls().find((call) => call.prompt === prompt).answer;
    expect(report.result).to.eql([answer('hold=go'), null, answer('quick'), null]);
    expect(report).to.include({ status: 'succeeded', agentsFailed: 1, itemsFailed: 2 });
  });

  it('put no barrier between stages', async () => {
    const world = createWorkflowWorld();
    const running = world.play(({ agent, pipeline }) =>
      pipeline(
        ['hold=go', 'quick', 'fail=auth'],
        (item) => agent(item),
        (_, item, index) => agent(`second ${index}`).then(() => item),
      ),
    );
    await until(() => world.prompts().includes('second 1'));
    world.release('go');
    expect((await running).result).to.eql(['hold=go', 'quick', null]);
    expect(world.prompts()).not.to.include('second 2');
  });

  it('explain a promise given in place of a function', async () => {
    const world = createWorkflowWorld();
    const { error } = await world.play(({ agent, parallel }) => parallel([agent('x')]));
    expect(error.hint).to.contain('() => agent(');
  });
});
