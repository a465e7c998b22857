import { rmSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld } from '../support/workflows.js';

describe('a check that fails', () => {
  it('has the end of its output in each view of the latest run', async () => {
    const world = createWorkflowWorld();
    world.script(async ({ check }) => {
      await check('echo passing', { label: 'lint' });
      await check(
        'i=0; while [ $i -lt 2000 ]; do echo $((i += 1)); done; printf "<b>cau%s\\033[2J\\n" se; exit 3',
        { label: 'tests' },
      );
    });
    const show = (...flags) => world.harn(['workflow', 'show', 'latest', ...flags]);
    const run = await world.harn(['workflow', 'run', world.scriptPath]);
    const views = [run, await show(), await show('--format', 'markdown'), await show('--format', 'html')];
    for (const { stdout } of views) {
      expect(stdout).to.match(/Failed check: tests \(exit 3\).*….*1972.*2000.*cause/s);
      expect(stdout).not.to.match(/\b1971\s|\[2J|passing/);
    }
    expect(views[3].stdout).not.to.include('<b>cause');
    const [{ output, ...facts }, ...others] = (await show('--json')).json.failedChecks;
    expect({ facts, others }).to.eql({ facts: { label: 'tests', exitCode: 3, isCut: true }, others: [] });
    expect(output).to.match(/^1972\n/);

    rmSync(world.runFile('blobs'), { recursive: true });
    const short = await world.harn(['workflow', 'show', world.runId().slice(-6)]);
    expect(short.stdout).to.include('(its output is missing from the run)');
  });
});

describe('harn run', () => {
  it('takes a time with a unit, and warns of an empty stdin', async () => {
    const world = createWorkflowWorld();
    const timed = await world.harn(['run', 'hold=never', '--timeout', '0.2s', '--attach', '-', '--json']);
    expect(timed.json.error.message).to.equal('The turn did not finish within 200 ms.');
    expect(timed.json.warnings).to.include('The attachment "stdin" is empty.');
    const refused = await world.harn(['run', 'Go.', '--idle-timeout', '5x', '--json']);
    expect(refused.json.error.message).to.include('such as 90s or 5m, but received: 5x');
  });
});
