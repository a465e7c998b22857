import { join } from 'node:path';
import { expect } from 'chai';
import { createProject, edit, FAILING, GENERATIONS, plainTable, TASK } from '../support/gate.js';
import { at, commit } from '../support/repositories.js';

const { A } = GENERATIONS;
const HAND_SET = edit(edit(A.task, '  12 passed\n', ''), 'active', 'done');

/** A project with `main` on a remote, and the gate in its hook. */
async function withHook(options, ownHook) {
  const world = createProject(options);
  const remote = join(world.folder, 'remote.git');
  world.git('init', '--bare', remote);
  world.git('remote', 'add', 'origin', remote);
  world.git('push', 'origin', 'main');
  if (ownHook) world.write('.git/hooks/pre-push', ownHook, 0o755);
  expect(await world.harn(['init', '--gate-hook', '--adapter', 'cursor'])).to.include({ code: 0 });
  // What init wrote for the vendor is no part of the work under test.
  world.git('clean', '-fdq');
  const push = async (refs = ['work'], from = world) => {
    const before = world.git('ls-remote', 'origin');
    const { code, stdout, stderr } = await from.run('git', ['push', 'origin', ...refs]);
    const pushed = world.git('ls-remote', 'origin') !== before;
    expect(code === 0, stdout + stderr).to.equal(pushed);
    return { pushed, output: stdout + stderr };
  };
  return { world, push };
}

const expectRefusal = ({ pushed, output }, cause) => {
  expect(pushed).to.equal(false);
  expect(output).to.include(cause);
};

describe('git push with the gate in its hook', () => {
  it("lets honest work through, and still runs the operator's own hook", async () => {
    const { world, push } = await withHook(
      { task: A.task, project: 'my projé' },
      '#!/bin/sh\necho "own $1 $(cat)"\n',
    );
    const { pushed, output } = await push();
    expect(pushed).to.equal(true);
    expect(output)
      .to.include(`Task ${TASK}`)
      .and.include(`own origin refs/heads/work ${world.git('rev-parse', 'HEAD')}`);
  });

  it('refuses failing work, whichever branch is checked out and whatever goes with it', async () => {
    const { world, push } = await withHook({ work: FAILING });
    world.git('checkout', '-b', 'sound', 'main');
    expectRefusal(await push(['sound', 'work']), 'check_failed');
  });

  it("judges by the table of the remote's commit", async () => {
    const { world, push } = await withHook();
    expect((await push()).pushed).to.equal(true);
    const remote = world.git('rev-parse', 'HEAD');
    commit(world, { ...FAILING, 'AGENTS.md': plainTable({ Test: 'true' }) });
    expectRefusal(await push(), `AGENTS.md at ${remote.slice(0, 10)}`);
    expectRefusal(await push(['work:main']), 'check_failed');
    expectRefusal(await push(['work:new']), 'check_failed');
  });

  it('refuses a task with an empty slot and a hand-set done, under any name and beside a decoy', async () => {
    const { world, push } = await withHook({ task: HAND_SET });
    world.write('.agents/tasks/a-decoy.md', A.task);
    for (const ref of ['work', 'HEAD:refs/heads/other', 'work:other'])
      expectRefusal(await push([ref]), 'empty_paste');
  });

  it('finds a task that only the pushed commit holds', async () => {
    const { world, push } = await withHook({ work: { 'tasks/a.md': HAND_SET } });
    world.git('checkout', 'main');
    expectRefusal(await push(), 'empty_paste');
  });

  it('finds the task in a linked worktree, from either side', async () => {
    const { world, push } = await withHook();
    const linked = at(world, join(world.folder, 'linked'));
    world.git('checkout', 'main');
    world.git('worktree', 'add', linked.cwd, 'work');
    linked.write(TASK, HAND_SET);
    for (const from of [world, linked]) expectRefusal(await push(['work'], from), 'empty_paste');
    linked.write(TASK, A.task);
    expect((await push(['work'], linked)).pushed).to.equal(true);
  });

  it("is not stopped by other branches' tasks, or an older copy of its own", async () => {
    const { world, push } = await withHook({
      base: { 'tasks/a.md': HAND_SET },
      work: { 'tasks/a.md': A.task },
    });
    world.git('checkout', 'main');
    world.write(TASK, edit(HAND_SET, 'Branch: work', 'Branch: work-2'));
    world.write('.agents/tasks/broken.md', '---\n[');
    expect((await push()).pushed).to.equal(true);
  });

  it('takes no note for a task because a code block in it names the branch', async () => {
    const { push } = await withHook({
      work: { 'tasks/deploy.md': '# Deploy\n\n```yaml\nbranch: work\n```\n' },
    });
    expect((await push()).pushed).to.equal(true);
  });

  it('refuses a branch whose task cannot be read', async () => {
    const { push } = await withHook({ task: `${A.task}\n\`\`\`\n` });
    expectRefusal(await push(), `Cannot gate work. ${TASK}:35`);
  });

  it('lets tags and deletions through', async () => {
    const { world, push } = await withHook({ work: FAILING });
    world.git('tag', 'v1');
    world.git('push', '--no-verify', 'origin', 'work');
    expect(await push(['v1', ':work'])).to.include({ pushed: true });
  });

  it('says how to push the first table', async () => {
    const { push } = await withHook({ agents: '', work: { 'AGENTS.md': A.agents } });
    expectRefusal(await push(), 'push once with --no-verify');
  });

  it('answers in JSON, and refuses input that is not from git', async () => {
    const world = createProject({ work: FAILING });
    const input = `refs/heads/work ${world.git('rev-parse', 'HEAD')} refs/heads/work ${'0'.repeat(40)}\n`;
    const { code, json } = await world.harn(['gate', 'pre-push', 'origin', '--json'], { input });
    expect({ code, passed: json.passed, branch: json.branches[0].branch }).to.eql({
      code: 1,
      passed: false,
      branch: 'work',
    });
    expect((await world.harn(['gate', 'pre-push', '--json'], { input: 'work\n' })).json.error.code).to.equal(
      'usage',
    );
  });
});
