import { appendFileSync, readdirSync } from 'node:fs';
import { expect } from 'chai';
import { createWorkflowWorld } from '../../support/workflows.js';

const prune = async (world, ...flags) => (await world.harn(['workflow', 'prune', '--json', ...flags])).json;

describe('workflow prune', () => {
  it('removes finished runs by its flags, and no live, waiting or unreadable one, nor a left worktree', async () => {
    const world = createWorkflowWorld();
    const ids = {};
    for (const name of ['old', 'new', 'broken', 'worktree']) ids[name] = (await world.play(() => name)).runId;
    appendFileSync(world.runFile('journal.jsonl', ids.broken), '{}\n');
    world.write(world.runFile('worktrees/1/work.txt', ids.worktree), 'unsaved');
    ids.waiting = (await world.play(({ approve }) => approve({ label: 'go', show: '' }))).runId;
    const live = world.play(({ agent }) => agent('slow hold=go'), {
      onEntry({ runId }) {
        ids.live ??= runId;
      },
    });
    await world.launched(1);
    const fates = async (...flags) => {
      const { runs } = await prune(world, ...flags);
      const nameOf = (runId) => Object.keys(ids).find((name) => ids[name] === runId);
      return Object.fromEntries(runs.map(({ runId, removed, reason }) => [nameOf(runId), removed || reason]));
    };
    const kept = { broken: 'unreadable', worktree: 'worktree', waiting: 'waiting', live: 'live' };

    expect((await prune(world, '--older-than', '30')).error.message).to.include('such as 30d');
    expect(await fates('--all', '--dry-run')).to.eql({ ...kept, old: true, new: true });
    expect(await fates('--older-than', '1h')).to.eql({ ...kept, old: 'recent', new: 'recent' });
    expect(await fates('--keep', '1', '--older-than', '0s')).to.eql({ ...kept, old: true, new: 'newest' });
    expect(readdirSync(world.runFile('', ''))).to.have.members(
      Object.values(ids).filter((id) => id !== ids.old),
    );
    expect(readdirSync(world.path('.harnery'))).to.have.members(['.gitignore', 'workflows']);
    world.release('go');
    expect((await live).status).to.equal('succeeded');
  });

  it('needs ids, a filter or --all, and a filter spares what can be resumed', async () => {
    const world = createWorkflowWorld();
    const fail = async () => (await world.play(() => Promise.reject(new Error('no')))).runId;
    const [named, other] = [await fail(), await fail()];
    await world.play(() => 'done');
    const left = () => readdirSync(world.runFile('', ''));
    for (const flags of [[], ['--branches'], ['--resumable'], [named, '--all'], [named, 'unknown']])
      expect(await prune(world, ...flags), flags.join(' ')).to.have.property('error');
    expect(left()).to.have.length(3);
    await prune(world, '--keep', '0');
    expect(left()).to.have.members([named, other]);
    await prune(world, named);
    expect(left()).to.eql([other]);
    await prune(world, '--keep', '0', '--resumable');
    expect(left()).to.eql([]);
  });

  it('deletes merged and empty branches, also after their run is gone, and never the last name of any work', async () => {
    const world = createWorkflowWorld();
    world.git('commit', '--quiet', '--allow-empty', '--message', 'Start');
    const { result: made } = await world.play(async ({ agent }) => {
      const branches = {};
      const work = async (label, prompt, rev) => {
        branches[label] = (await agent.detailed(prompt, { label, rev, isolation: 'worktree' })).branch;
      };
      for (const label of ['merged', 'unmerged', 'dropped']) await work(label, `write=${label}`);
      await work('heir', 'nothing', branches.dropped);
      for (const label of ['empty', 'open']) await work(label, label);
      return branches;
    });
    world.git('merge', '--quiet', made.merged);
    world.git('branch', '--delete', '--force', made.dropped);
    world.git('worktree', 'add', '--quiet', '../elsewhere', made.open);
    world.git('branch', 'harn/of-another-root/1');
    const fates = async (...flags) =>
      (await prune(world, '--all', ...flags)).branches.map(
        ({ branch, state, removed }) => `${branch.split('-').at(-1)}: ${state}${removed ? ', removed' : ''}`,
      );
    const remaining = () => world.git('branch', '--list', '--format=%(refname:short)', 'harn/*').split('\n');
    const before = remaining();
    const expected = [
      'merged: merged, removed',
      'unmerged: unmerged',
      'heir: unmerged',
      'empty: empty, removed',
      'open: checked_out',
    ];

    expect(await fates('--branches', '--dry-run')).to.eql(expected);
    expect(await fates()).to.eql(expected.map((fate) => fate.replace(', removed', '')));
    expect(remaining()).to.eql(before);
    expect(await fates('--branches')).to.eql(expected);
    expect(remaining()).to.have.members([made.unmerged, made.heir, made.open, 'harn/of-another-root/1']);
  });
});
