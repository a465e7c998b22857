import { join } from 'node:path';
import { expect } from 'chai';
import { root } from '../../scripts/lib/project.js';
import { mock } from '../support/mock.js';
import { needsSandbox } from '../support/needs.js';
import { createWorkflowWorld } from '../support/workflows.js';
import { HARN, parseReport } from '../support/world.js';

const SCRIPT = join(root, 'examples/workflows/ship.mjs');

const REPLIES = [
  { when: 'Write a short plan', steps: [{ say: 'Add greeting.txt.' }] },
  { when: 'Carry out', steps: [{ write: { path: 'greeting.txt', content: 'hello\n' } }, { say: 'Added.' }] },
];

describe('examples/workflows/ship.mjs', () => {
  for (const adapter of ['claude-code', 'codex']) {
    it(`merges only the commit that was shown, through two kills, on ${adapter}`, async () => {
      needsSandbox();
      const world = createWorkflowWorld({ vendors: true });
      world.git('commit', '--quiet', '--allow-empty', '--message', 'Start');
      const start = world.git('rev-parse', 'HEAD');
      const underMock = async (...args) => {
        const result = await mock(world, REPLIES, [process.execPath, HARN, 'workflow', ...args, '--json']);
        return { ...result, report: result.stdout && parseReport(result) };
      };
      const workflow = (...args) => world.harn(['workflow', ...args, '--json']);
      const killAt = join(world.folder, 'kill-at');
      // Kills harn, its parent, at the first git command that matches, once an approval has been asked for.
      world.program(
        'git',
        `#!/bin/sh
        if [ -f ${killAt} ] && grep -qs approval_asked ${world.runFile('journal.jsonl', '*')}; then
          case "$*" in $(cat ${killAt})) rm ${killAt}; kill -9 $PPID; exit 1;; esac
        fi
        exec ${join(world.folder, 'tools/git')} "$@"`,
      );

      // The run reads git's status last thing before it would end as waiting.
      world.write(killAt, '*status*');
      const task = ['--arg', 'task=Greet', '--arg', 'test=grep hello greeting.txt'];
      const first = await underMock('run', SCRIPT, '--adapter', adapter, ...task);
      const runId = world.runId();
      const { json: killed } = await workflow('show', runId);
      expect({ code: first.code, status: killed.status }, first.stderr).to.eql({
        code: 137,
        status: 'abandoned',
      });
      expect(killed.approvals[0]).to.include({ label: 'plan', status: 'waiting', show: 'Add greeting.txt.' });

      const second = await underMock('approve', runId, '--resume');
      expect(second.code, second.stderr).to.equal(3);
      const { approvals, branches } = second.report.run;
      expect(approvals[1].show).to.include('+hello');

      // Someone adds to the branch what nobody is shown.
      const unseen = world.git('commit-tree', '-p', approvals[1].commit, '-m', 'Unseen', `${start}^{tree}`);
      world.git('update-ref', `refs/heads/${branches[0].branch}`, unseen);
      world.write(killAt, 'merge *');
      // No agent is left to run, so the mock's mark will do.
      const scripted = { env: { HARN_MOCK: '1' } };
      const third = await world.harn(['workflow', 'approve', runId, '2', '--resume'], scripted);
      expect({ signal: third.signal, head: world.git('rev-parse', 'HEAD') }).to.eql({
        signal: 'SIGKILL',
        head: start,
      });

      const { code, json: last } = await world.harn(
        ['workflow', 'run', SCRIPT, '--resume', runId, '--json'],
        scripted,
      );
      expect({ code, spawned: last.agentsSpawned, head: world.git('rev-parse', 'HEAD') }).to.eql({
        code: 0,
        spawned: 0,
        head: approvals[1].commit,
      });
      expect(world.read('greeting.txt')).to.equal('hello\n');
      const { json: verified } = await world.verify();
      expect(verified).to.include({ valid: true, status: 'succeeded', scriptedModel: true });
      expect(verified.approvals.map(({ label, status, commit }) => ({ label, status, commit }))).to.eql([
        { label: 'plan', status: 'approved', commit: undefined },
        { label: 'merge', status: 'approved', commit: approvals[1].commit },
      ]);
      expect(world.entries('run_started').length - world.entries('run_ended').length).to.equal(2);
    });
  }

  it('shows files outside its folder, and merges nothing into a branch that was switched to meanwhile', async () => {
    const world = createWorkflowWorld();
    world.git('commit', '--quiet', '--allow-empty', '--message', 'Start');
    world.git('branch', 'release');
    world.git('commit', '--quiet', '--allow-empty', '--message', 'Never shown');
    world.git('switch', '--quiet', '--create', 'work');
    world.write('greeting.txt', 'hello\n');
    world.git('add', 'greeting.txt');
    world.git('commit', '--quiet', '--message', 'Greet');
    world.git('switch', '--quiet', '-');
    world.git('config', 'diff.relative', 'true');
    world.write('inner/file', '');
    const start = world.git('rev-parse', 'release');
    world.script(`
      import { execSync } from 'node:child_process';
      import ship from ${JSON.stringify(SCRIPT)};
      process.chdir('inner');
      export default ({ stage, log }) => ship({
        stage,
        args: { task: 'Greet' },
        agent: Object.assign(() => 'A plan.', { detailed: () => ({ commit: 'work' }) }),
        check: () => ({ ok: true }),
        approve({ show, rev }) {
          if (rev) log(show.includes('+hello') ? 'shown' : 'hidden');
          if (rev) execSync('git switch --quiet release');
          return { approved: true, commit: rev };
        },
      });`);
    const { json } = await world.flow();
    expect(json.error?.message).to.include('no longer as it was shown');
    expect({ logged: world.entries('log')[0].text, head: world.git('rev-parse', 'HEAD') }).to.eql({
      logged: 'shown',
      head: start,
    });
  });

  it('takes a conflicting merge back, and leaves a merge that a person has begun', async () => {
    const world = createWorkflowWorld();
    const commit = (text) => {
      world.write('greeting.txt', text);
      world.git('add', 'greeting.txt');
      world.git('commit', '--quiet', '--message', text);
    };
    commit('start');
    world.git('switch', '--quiet', '--create', 'work');
    commit('theirs');
    world.git('switch', '--quiet', '-');
    commit('ours');
    world.script(`
      import ship from ${JSON.stringify(SCRIPT)};
      export default ({ stage }) => ship({
        stage,
        args: { task: 'Greet' },
        agent: Object.assign(() => 'A plan.', { detailed: () => ({ commit: 'work' }) }),
        check: () => ({ ok: true }),
        approve: ({ rev }) => ({ approved: true, commit: rev }),
      });`);
    expect((await world.flow()).json.error.message).to.match(/^Nothing was merged.*greeting\.txt/s);
    expect(world.read('greeting.txt')).to.equal('ours');

    expect(() => world.git('merge', 'work')).to.throw();
    world.write('greeting.txt', 'resolved by hand');
    expect((await world.flow()).json.error.message).to.include('Another merge is in progress');
    expect(world.read('greeting.txt')).to.equal('resolved by hand');
  });
});
