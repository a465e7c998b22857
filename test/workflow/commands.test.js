import { appendFileSync, existsSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld, ONE_CRITERION } from '../support/workflows.js';

describe('harn workflow', () => {
  it('prints a run, and then its list, show, proof and verify, in 80 columns and without escapes', async () => {
    const world = createWorkflowWorld();
    world.script(async ({ agent, check, stage, log }) => {
      stage('Build \u001b[31mred');
      log('Noted \u001b]0;title\u0007');
      await agent('x', { label: 'writer', model: 'm1', effort: 'high' });
      await agent('fail=auth \u001b[2J').catch(() => {});
      await check('true', { acceptanceIds: ['ok'] });
      return 'The \u001b[1manswer';
    }, ONE_CRITERION);
    const run = await world.harn(['workflow', 'run', world.scriptPath]);
    const id = world.runId();
    expect(run.stderr).to.contain(`Running test as ${id}\nBuild red\n  Noted \n  #1 writer (fake) answered`);
    expect(run.stdout).to.match(/^The answer\n\ntest: succeeded.*2 launched, 1 failed.*\$0\.20, 200 tokens/s);

    const expected = [
      [['list'], new RegExp(`${id} +succeeded +2 +\\$0\\.20 +test`)],
      [['show', id], /#1 writer: fake, m1, effort high.*auth: Refused/s],
      [['proof', id], /satisfied +ok: It works\. \(checked by harn\).*no current record/s],
      [['verify', id], /^Valid/],
    ];
    for (const [args, pattern] of expected) {
      const { code, stdout } = await world.harn(['workflow', ...args]);
      expect({ code, longLines: stdout.split('\n').filter((line) => line.length > 80) }).to.eql({
        code: 0,
        longLines: [],
      });
      expect(stdout).to.match(pattern);
      expect(stdout + run.stdout + run.stderr).not.to.contain('\u001b');
      expect((await world.harn(['workflow', ...args, '--json'])).code).to.equal(0);
    }
  });

  it('lists newest first, and an unreadable run beside the others', async () => {
    const world = createWorkflowWorld();
    const [first, second, third] = [
      await world.play(() => 1),
      await world.play(() => JSON.parse('')),
      await world.play(() => 3),
    ];
    appendFileSync(third.journalPath, 'not an entry\n');
    const { runs } = (await world.harn(['workflow', 'list', '--json'])).json;
    expect(runs.map(({ runId, status }) => ({ runId, status }))).to.eql([
      { runId: third.runId, status: 'unreadable' },
      { runId: second.runId, status: 'failed' },
      { runId: first.runId, status: 'succeeded' },
    ]);
  });

  it('creates nothing when it only reads, or refuses its flags', async () => {
    const world = createWorkflowWorld();
    world.script(() => 1);
    expect((await world.harn(['workflow', 'list', '--json'])).json.runs).to.eql([]);
    for (const verb of ['show', 'proof', 'verify']) {
      const { code, json } = await world.harn(['workflow', verb, 'nope', '--json']);
      expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: 'unknown_run' });
    }
    for (const flags of [
      ['--arg', 'novalue'],
      ['--concurrency', '0'],
      ['--budget-usd', '$1'],
      ['--budget-usd', '0'],
    ]) {
      const { code, json } = await world.flow(...flags);
      expect({ code, errorCode: json.error.code }, flags.join(' ')).to.eql({ code: 2, errorCode: 'usage' });
    }
    expect((await world.flow('--adapter', 'faek')).json.error.hint).to.equal('Did you mean "fake"?');
    expect(existsSync(world.path('.harnery'))).to.equal(false);
  });
});
