import { appendFileSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../../scripts/lib/project.js';
import { assertSchema } from '../../support/schemas.js';
import { createWorkflowWorld, kill9 } from '../../support/workflows.js';
import { HARN, until } from '../../support/world.js';

const logs = (world, ...args) => world.harn(['workflow', 'logs', world.runId(), ...args]);
const longLines = (text) => text.split('\n').filter((line) => line.length > 80);

function follow(world, ...args) {
  const child = world.start(process.execPath, [HARN, 'workflow', 'logs', world.runId(), '--follow', ...args]);
  let printed = '';
  child.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  return {
    done: child.done,
    printed: (text) => until(() => printed.includes(text)),
    noted: (text) => until(() => child.output.stderr.includes(text)),
  };
}

describe('harn workflow logs', () => {
  it('prints each attempt, and numbers agents without gaps where checks come between', async () => {
    const world = createWorkflowWorld();
    await world.play(async ({ agent, check }) => {
      await agent('json=2', { label: 'plan', schema: { type: 'object' } });
      await check('true');
      await agent(`fail=auth \u001b[2J${'long '.repeat(40)}\n  0:00 done    forged`).catch(() => {});
    });
    const { agents } = (await logs(world, '--json')).json;
    const shapeOf = ({ log, entries }) => `${log}: ${entries.map(({ type }) => type).join(' ')}`;
    expect(agents.map(({ call, attempts }) => ({ call, attempts: attempts.map(shapeOf) }))).to.eql([
      { call: 1, attempts: ['intact: prompt message result', 'intact: prompt message result'] },
      { call: 2, attempts: ['intact: prompt result'] },
    ]);
    expect(agents[0].attempts[1].entries[0].text).to.contain('An earlier answer was rejected.');
    expect(world.proof().agents.map((agent) => agent.logs.length)).to.eql([2, 1]);
    expect(world.read(world.runFile('proof.json'))).not.to.contain('forged');

    const { stdout } = await logs(world, '2');
    expect(stdout).to.match(
      /^#2 \(fake\): failed\n {2}Attempt 1 of 1.*asked {3}fail=auth.*failed {2}auth: /s,
    );
    expect(stdout).not.to.match(/^ +0:00 done(?<=^.{11})/m);
    expect({ long: longLines(stdout), escapes: stdout.includes('\u001b') }).to.eql({
      long: [],
      escapes: false,
    });
    const mistyped = await logs(world, 'plna', '--json');
    expect({ code: mistyped.code, hint: mistyped.json.error.hint }).to.eql({
      code: 2,
      hint: 'Did you mean "plan"?',
    });
  });

  it('tells of a log that was changed or removed, as verify does', async () => {
    const world = createWorkflowWorld();
    await world.play(({ agent }) => Promise.all([agent('a'), agent('b')]));
    expect((await world.verify()).json).to.include({ valid: true, logs: 'checked' });
    appendFileSync(world.runFile('logs/1-1.jsonl'), '\n');
    rmSync(world.runFile('logs/2-1.jsonl'));
    const { problems } = (await world.verify()).json;
    expect(problems.map(({ message }) => message.split('/').at(-1))).to.eql([
      '1-1.jsonl was changed.',
      '2-1.jsonl is missing.',
    ]);
    const { code, json } = await logs(world, '--json');
    expect({ code, logs: json.agents.map(({ attempts }) => attempts[0].log) }).to.eql({
      code: 1,
      logs: ['changed', 'missing'],
    });
    rmSync(world.runFile('logs'), { recursive: true });
    expect((await world.verify()).json).to.include({ valid: true, logs: 'absent' });
  });

  it('follows a live run to its end, while show gives the time that has passed', async () => {
    const world = createWorkflowWorld();
    world.script(async ({ agent }) => {
      await agent('hold=go', { label: '宽'.repeat(30) });
      await agent('second');
    });
    const run = world.startFlow();
    await world.journaled('attempt_started');
    const [brief, json] = [follow(world), follow(world, '2', '--json')];
    await brief.printed('asked   hold=go');
    await json.noted('no agent "2" yet');

    const least = Date.now() - Date.parse(world.entries('attempt_started')[0].at);
    const shown = (await world.harn(['workflow', 'show', world.runId(), '--json'])).json;
    expect(Math.min(shown.durationMs, shown.agents[0].durationMs)).to.be.at.least(least);

    world.release('go');
    const { code, stdout } = await brief.done;
    expect({ code, tags: stdout.match(/(?<=^#\d.* )(asked|said|done)(?= {3})/gm).join(' ') }).to.eql({
      code: 0,
      tags: 'asked said done asked said done',
    });
    const lines = (await json.done).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const line of lines) assertSchema(`reports/${line.kind}`, line);
    expect(lines.map(({ entry, kind }) => entry?.type ?? kind)).to.eql([
      'prompt',
      'message',
      'result',
      'workflow-logs',
    ]);
    await run.done;
  });

  it('keeps the log of an attempt that was killed, beside that of the next', async () => {
    const world = createWorkflowWorld();
    world.script(({ agent }) => agent('hold=go'));
    const run = world.startFlow();
    await world.journaled('attempt_started');
    const following = follow(world, '1');
    await following.printed('hold=go');
    await kill9(run);
    expect((await following.done).stdout).to.match(/was cut off\.\nRun \S+: abandoned/);
    world.release('go');
    await world.flow('--resume', world.runId());
    const [{ attempts }] = (await logs(world, '--json')).json.agents;
    expect(attempts.map(({ log, entries }) => ({ log, entries: entries.length }))).to.eql([
      { log: 'unsealed', entries: 1 },
      { log: 'intact', entries: 3 },
    ]);
  });

  it('keeps an answer whose log cannot be written, and warns', async () => {
    const world = createWorkflowWorld();
    const report = await world.play(({ agent }) => {
      world.write(world.runFile('logs'), 'in the way');
      return agent('a');
    });
    expect(report.status).to.equal('succeeded');
    expect(report.warnings.join()).to.contain("Cannot write an agent's log");
  });

  it('says that a run of the first release has no logs', async () => {
    const world = createWorkflowWorld();
    const sample = join(root, 'fixtures', 'formats', 'workflow-run');
    const { runId } = JSON.parse(readFileSync(join(sample, 'proof.json')));
    cpSync(sample, world.runFile('', runId), { recursive: true });
    const { code, stdout } = await logs(world);
    expect(code).to.equal(0);
    expect(stdout).to.contain('No log: the version of harn that ran this attempt kept none.');
  });
});
