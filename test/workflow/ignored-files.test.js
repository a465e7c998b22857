import { readdirSync } from 'node:fs';
import { expect } from 'chai';
import { mock } from '../support/mock.js';
import { createWorkflowWorld, kill9 } from '../support/workflows.js';
import { HARN, parseReport } from '../support/world.js';

function ignoring(text, options) {
  const world = createWorkflowWorld(options);
  world.write('.gitignore', text);
  world.write('build.sh', 'mkdir deps; touch deps/big');
  world.git('add', '.');
  world.git('commit', '--quiet', '--message', 'Start');
  return world;
}

describe("a worktree agent's ignored files", () => {
  for (const adapter of ['claude-code', 'codex']) {
    it(`are kept off the branch if ${adapter} wrote them with a tool, and the run says where`, async () => {
      const world = ignoring('dist\ndeps\n', { vendors: true });
      world.script(({ agent }) => agent('Report', { isolation: 'worktree', sandbox: 'workspace-write' }));
      const steps = [
        { write: { path: 'dist/report.md', content: 'found' } },
        { run: 'echo more >dist/log; sh build.sh' },
      ];
      const command = ['node', HARN, 'workflow', 'run', world.scriptPath, '--adapter', adapter, '--json'];
      const { warnings, branches } = parseReport(await mock(world, [{ steps }], command));
      const kept = world.runFile('kept/1');
      expect(warnings.join('\n'))
        .to.include(`${kept}: dist/log, dist/report.md`)
        .and.include('worktree: deps/');
      expect(world.read(`${kept}/dist/report.md`)).to.include('found');
      expect(readdirSync(kept)).to.eql(['dist']);
      expect(world.git('ls-tree', '--name-only', branches[0].branch)).not.to.include('dist');
      const { json } = await world.harn(['workflow', 'prune', '--all', '--json']);
      expect(json.runs[0]).to.include({ removed: false, reason: 'worktree' });
    });
  }

  it('are all kept after a crash', async () => {
    const world = ignoring('*.md\n');
    world.script(({ agent }) => agent('write=report.md hold=go', { isolation: 'worktree' }));
    const child = world.startFlow();
    await world.launched(1);
    await kill9(child);
    world.script(() => 'done');
    expect((await world.flow('--resume', world.runId())).code).to.equal(0);
    expect(world.read(world.runFile('kept/1/report.md'))).to.include('write=report.md');
  });
});
