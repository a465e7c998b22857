import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld } from '../support/workflows.js';
import { until } from '../support/world.js';

/** Runs `main`, and then resumes the run with each of the other options in turn. */
async function legs(world, main, ...resumes) {
  const reports = [await world.play((context) => main(context, 0))];
  for (const [index, options] of resumes.entries()) {
    reports.push(
      await world.play((context) => main(context, index + 1), { resume: reports[0].runId, ...options }),
    );
  }
  return reports;
}

describe('what a resume runs again', () => {
  it('is a call whose effort, model, prompt, adapter, schema, folder, variables or image changed, and no other', async () => {
    const world = createWorkflowWorld();
    world.write('sub/file', '');
    const [, resumed] = await legs(
      world,
      async ({ agent }, leg) => {
        const image = world.write('a.gif', `GIF8${leg}`);
        await agent('same', {
          effort: 'high',
          label: `leg ${leg}`,
          timeoutMs: 60_000 + leg,
          maxAttempts: 1 + leg,
        });
        await agent('effort', { effort: ['low', 'high'][leg] });
        await agent('model', { model: `m${leg}` });
        await agent(`prompt ${leg}`);
        await agent('adapter', { adapter: ['fake', 'fake-tokens'][leg] });
        await agent('json=1', { schema: { type: 'object', minProperties: leg } });
        await agent('folder', { cwd: ['.', 'sub'][leg] });
        await agent('variables', { env: { MODE: String(leg) } });
        await agent('image', { images: [image] });
      },
      {},
    );
    expect(resumed).to.include({ status: 'succeeded', agentsCached: 1, agentsSpawned: 8 });
    expect(world.prompts().filter((prompt) => prompt === 'same')).to.have.length(1);
  });

  it('is an agent that failed', async () => {
    const world = createWorkflowWorld();
    const main = async ({ agent }) => [await agent('first'), await agent('fail=auth:1')];
    const [failed, resumed] = await legs(world, main, {});
    expect({ failedStatus: failed.status, resumedStatus: resumed.status }).to.eql({
      failedStatus: 'failed',
      resumedStatus: 'succeeded',
    });
    expect(world.prompts()).to.eql(['first', 'fail=auth:1', 'fail=auth:1']);
  });

  it('is not a call whose prompt was built from a structured answer or broken text', async () => {
    const world = createWorkflowWorld();
    const main = async ({ agent }) =>
      agent(`\ud800 ${JSON.stringify(await agent('json=1', { schema: { type: 'object' } }))}`);
    const [, resumed] = await legs(world, main, {});
    expect(resumed).to.include({ agentsCached: 2, agentsSpawned: 0 });
  });

  for (const [change, items] of [
    ['added before', ['new', 'a', 'b', 'c']],
    ['removed before', ['b', 'c']],
    ['reordered around', ['c', 'a', 'b']],
  ]) {
    it(`is not an item that others were ${change}`, async () => {
      const world = createWorkflowWorld();
      const main = ({ agent, pipeline }, leg) =>
        pipeline(
          leg ? items : ['a', 'b', 'c'],
          (item) => agent(item),
          (answer) => agent(answer),
        );
      const [, resumed, again] = await legs(world, main, {}, {});
      expect(resumed.agentsSpawned).to.equal(items.includes('new') ? 2 : 0);
      expect(again).to.deep.include({ agentsSpawned: 0, result: resumed.result });
    });
  }

  it('is not a call that an edit has moved into parallel()', async () => {
    const world = createWorkflowWorld();
    const first = await world.play(async ({ agent }) => [await agent('a'), await agent('b')]);
    const edited = await world.play(({ agent, parallel }) => parallel([() => agent('a'), () => agent('b')]), {
      resume: first.runId,
    });
    expect(edited).to.deep.include({ agentsSpawned: 0, result: first.result });
    expect(edited.warnings.join()).to.contain('The script has changed');
    expect(new Set(world.proof().legs.map(({ scriptDigest }) => scriptDigest)).size).to.equal(2);
  });
});

describe('identical calls keep their own answers', () => {
  it('in a pipeline whose items arrive in another order, one of them for the first time', async () => {
    const world = createWorkflowWorld();
    const main = ({ agent, pipeline }, leg) => {
      const arrived = [];
      const order = leg ? [0, 1, 2] : [2, 1, 0];
      return pipeline(
        [0, 1, 2],
        (item) => until(() => order[arrived.length] === item),
        (_, item) => {
          arrived.push(item);
          return leg || item ? agent('same') : 'not yet';
        },
      );
    };
    const [first, resumed] = await legs(world, main, {});
    expect(resumed.result).to.eql([world.calls()[2].answer, ...first.result.slice(1)]);
  });

  it('under Promise.all, where the answers before them came out of order', async () => {
    const world = createWorkflowWorld();
    const main = ({ agent }) =>
      Promise.all([
        agent('size=100000 hold=go').then(() => agent('same')),
        agent('size=200000').then(() => agent('same').finally(() => world.release('go'))),
      ]);
    const [first, resumed] = await legs(world, main, {});
    expect(resumed).to.deep.include({ agentsSpawned: 0, result: first.result });
  });
});

describe('a resumed run', () => {
  it('keeps its arguments, adapter and folder, but for what is given anew', async () => {
    const world = createWorkflowWorld();
    world.write('sub/file', '');
    world.script(async ({ agent, args }) => ({ ...args, answer: await agent('x') }));
    const first = await world.flow('--arg', 'a=1=2', '--arg', 'b=old', '--adapter', 'fake-tokens');
    const flags = ['--resume', world.runId(), '--arg', 'b=new', '--json'];
    const { json } = await world.harn(['workflow', 'run', world.scriptPath, ...flags], {
      cwd: world.path('sub'),
    });
    expect(json.result).to.eql({ a: '1=2', b: 'new', answer: first.json.result.answer });
  });

  it('is left as it was by a script that does not load', async () => {
    const world = createWorkflowWorld();
    world.script(({ agent }) => agent('x'));
    await world.flow();
    world.script('export default (');
    expect((await world.flow('--resume', world.runId())).code).to.equal(2);
    expect((await world.verify()).code).to.equal(0);
    expect(readdirSync(world.runFile(''))).to.eql(['journal.jsonl', 'logs', 'proof.json']);
  });

  it('is named by its id or a part of that, and a near miss is pointed out', async () => {
    const world = createWorkflowWorld();
    world.script(() => 1);
    await world.flow();
    const { code, json } = await world.flow('--resume', `${world.runId().slice(0, -1)}z`);
    expect({ code, errorCode: json.error.code, errorHint: json.error.hint }).to.eql({
      code: 2,
      errorCode: 'unknown_run',
      errorHint: `Did you mean "${world.runId()}"?`,
    });
    expect((await world.flow('--resume', world.runId().slice(0, -1))).code).to.equal(0);
    expect((await world.flow('--resume', `../workflows/${world.runId()}`)).json.error.code).to.equal(
      'unknown_run',
    );
  });
});
