import { expect } from 'chai';
import { expectAsReleased, restoreRun } from './samples.js';

const keysIn = (entries) =>
  entries
    .filter(({ type }) => type === 'agent_called' || type === 'check_called')
    .map(({ label = 'a check', key, lane, occurrence, call }) => ({ label, key, lane, occurrence, call }))
    .sort((a, b) => a.call - b.call);

describe("the first release's run with every agent() option", () => {
  it('resumes with the same keys, and takes every answer from the journal', async () => {
    const world = restoreRun('resume-keys', 'run');
    const stored = world.entries();
    const report = await world.resume();
    expect(keysIn(world.entries().slice(stored.length))).to.eql(keysIn(stored));
    expect(report).to.include({ status: 'succeeded', agentsSpawned: 0, agentsCached: 35 });
    expect(report.result).to.eql(world.printed.result);
    expect(world.prompts()).to.eql([]);
  });

  it('pays again for a changed option, and not for a changed label, deadline or number of attempts', async () => {
    const world = restoreRun('resume-keys', 'run');
    const edited = world
      .read('flow.mjs')
      .replace('{ label, ...options }', "{ ...options, label: 'new', timeoutMs: 80_000, maxAttempts: 1 }")
      .replace('maxTurns: 3', 'maxTurns: 4');
    world.write('flow.mjs', edited);
    const { result, agentsSpawned } = await world.resume();
    expect(world.entries().map(({ label }) => label)).to.include('new');
    expect(agentsSpawned).to.equal(1);
    expect(result.maxTurns).not.to.equal(world.printed.result.maxTurns);
    expect(result).to.eql({ ...world.printed.result, maxTurns: result.maxTurns });
  });

  it('is shown as it was, and its proof verifies', async () => {
    const world = restoreRun('resume-keys', 'run');
    expectAsReleased(await world.workflow('show', world.runId), world.printed);
    expect(await world.workflow('verify', world.runId)).to.include({ valid: true, status: 'succeeded' });
  });
});
