import { appendFileSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld, kill9 } from '../../support/workflows.js';
import { isAlive } from '../../support/world.js';

const HOSTILE = 'plan\u001b]0;hidden\u0007\rApproval 9: fake\u202e\n```\n<script>alert(1)</script>';

describe('workflow approve and reject', () => {
  it('print the question as text in every form, and record the answer in the proof', async () => {
    const world = createWorkflowWorld();
    world.script(({ approve, args }) =>
      approve({ label: '<b>plan</b>', show: args.text + ' word'.repeat(500) }),
    );
    const waiting = await world.flow('--arg', `text=${HOSTILE}`);
    expect({ code: waiting.code, status: waiting.json.status }).to.eql({ code: 3, status: 'waiting' });
    const runId = world.runId();
    const workflow = (...args) => world.harn(['workflow', ...args]);
    const printed = async (...args) => (await workflow(...args)).stdout;

    const spelled = 'plan\\u{1b}]0;hidden\\u{7}\\u{d}Approval 9: fake\\u{202e}';
    const shown = await printed('show', runId);
    expect(shown).to.include(`│ ${spelled}\n`).and.include(`harn workflow approve ${runId} 1 --resume`);
    expect(shown.split('\n').filter(({ length }) => length > 80)).to.eql([]);
    expect(await printed('show', runId, '--format', 'markdown')).to.include(`\`\`\`\`text\n${spelled}\n`);
    expect(await printed('list')).to.include('flow (1 to answer)');

    world.env.FAKE_API_KEY = 'a-key-in-a-note';
    const rejected = await workflow('reject', runId, '--note', '<i>No</i> a-key-in-a-note');
    expect(rejected.stdout).to.include(`│ ${spelled}\n`).and.include(`flow.mjs --resume ${runId}`);
    const { json: verified } = await world.verify();
    expect(verified).to.include({ valid: true, status: 'waiting' });
    expect(verified.approvals[0]).to.include({ status: 'rejected', note: '<i>No</i> [redacted]' });
    expect(await printed('verify', runId)).to.match(/rejected +1: <b>plan/);
    const page = await printed('show', runId, '--format', 'html');
    expect(page)
      .to.include('>rejected<')
      .and.include(spelled)
      .and.not.match(/<(script|b|i)>/);
    expect((await workflow('list', '--json')).json.runs[0].approvals).to.eql({
      waiting: 0,
      approved: 0,
      rejected: 1,
    });

    const journal = world.read(world.runFile('journal.jsonl'));
    const refusals = [
      await workflow('approve', runId, '--json'),
      await workflow('approve', `${runId}0`, '--json'),
    ];
    expect(refusals.map(({ code, json }) => ({ code, error: json.error.code }))).to.eql([
      { code: 2, error: 'not_waiting' },
      { code: 2, error: 'unknown_run' },
    ]);
    const resume = `harn workflow run ${world.scriptPath} --resume ${runId}`;
    expect(refusals[0].json.error.hint).to.equal(`Go on with: ${resume}`);
    expect((await workflow('show', runId)).stdout).to.include(resume);
    expect(refusals[1].json.error.hint).to.equal(`Did you mean "${runId}"?`);
    expect(world.read(world.runFile('journal.jsonl'))).to.equal(journal);

    const [blob] = world.entries('approval_asked').map(({ show }) => show.digest.replace(':', '-'));
    appendFileSync(world.runFile(`blobs/${blob}`), ' ');
    expect((await world.verify()).json.valid).to.equal(false);
  });

  it('refuse a live run, answer one that was killed with its question open, and refuse a finished one', async () => {
    const world = createWorkflowWorld();
    world.script(
      async ({ agent, approve }) =>
        (await Promise.all([approve({ label: 'go', show: '' }), agent('slow hold=go')]))[0],
    );
    const child = world.startFlow();
    await world.journaled('approval_asked');
    await world.launched(1);
    const approve = (...flags) => world.harn(['workflow', 'approve', world.runId(), '--json', ...flags]);
    expect((await approve()).json.error.message).to.include('is still running');

    await kill9(child);
    expect((await approve('7')).json.error.code).to.equal('not_waiting');
    expect(isAlive(world.calls()[0].pid), 'a refused answer ends no agent').to.equal(true);
    await approve('--note', 'Fine.');
    const { json: pruned } = await world.harn(['workflow', 'prune', '--all', '--json']);
    expect(pruned.runs[0]).to.include({ status: 'abandoned', removed: false, reason: 'waiting' });

    world.release('go');
    const { code, json } = await world.flow('--resume', world.runId());
    expect({ code, result: json.result }).to.eql({ code: 0, result: { approved: true, note: 'Fine.' } });
    expect((await approve()).json.error.message).to.include('its status is succeeded');
    expect((await world.verify()).json.valid).to.equal(true);
  });

  it("let an approved lane's own program finish while another lane waits", async () => {
    const world = createWorkflowWorld();
    world.script(`
      import { exec } from 'node:child_process';
      import { promisify } from 'node:util';
      export default ({ approve, log }) => Promise.all(['a', 'b'].map(async (label) => {
        await approve({ label, show: '' });
        log((await promisify(exec)('sleep 0.3; printf merged')).stdout);
      }));`);
    await world.flow();
    const { code } = await world.harn(['workflow', 'approve', world.runId(), 'b', '--resume']);
    expect({ code, logged: world.entries('log').map(({ text }) => text) }).to.eql({
      code: 3,
      logged: ['merged'],
    });
  });
});
