import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { addSubmodule, commit, otherRepository } from '../support/repositories.js';
import { createWorkflowWorld, kill9 } from '../support/workflows.js';
import { until } from '../support/world.js';

const isolation = 'worktree';

function createProject(options) {
  const world = createWorkflowWorld(options);
  commit(world, { 'base.txt': 'base\n' });
  return world;
}

const changesOn = (world, branch) => world.git('diff', '--name-only', 'main', branch).split('\n');

describe('a worktree agent', () => {
  it("does not see another's edits, and its own are kept on a branch", async () => {
    const world = createProject({ project: 'my prøject' });
    const running = world.play(({ agent, parallel }) =>
      parallel(
        ['a', 'b'].map(
          (name) => () =>
            agent.detailed(`write=${name}.txt hold=go ls`, { isolation, label: `Try ${name}!` }),
        ),
      ),
    );
    await world.launched(2);
    world.release('go');
    const { result, runId, branches } = await running;

    expect(result.map(({ value }) => value)).to.eql(['.git a.txt base.txt', '.git b.txt base.txt']);
    expect(result.map(({ branch }) => branch)).to.eql([`harn/${runId}/1-try-a`, `harn/${runId}/2-try-b`]);
    expect(result.map(({ branch }) => changesOn(world, branch))).to.eql([['a.txt'], ['b.txt']]);
    expect(result[0].commit).to.equal(world.git('rev-parse', branches[0].branch));
    expect(world.git('status', '--porcelain', '--branch')).to.equal('## main');
    expect(world.git('worktree', 'list').split('\n')).to.have.length(1);
  });

  it('can start from the branch of another, which a resume hands over again', async () => {
    const world = createProject();
    const main = async ({ agent }) => {
      const { branch: rev } = await agent.detailed('write=a.txt', { isolation });
      return (await agent.detailed('write=b.txt', { isolation, rev })).branch;
    };
    const { result, runId } = await world.play(main);
    expect(changesOn(world, result)).to.eql(['a.txt', 'b.txt']);
    expect(await world.play(main, { resume: runId })).to.include({ result, agentsSpawned: 0 });
  });

  it('keeps its work when it fails, when hooks refuse and when git knows no user', async () => {
    const world = createProject();
    world.write(join(world.home, '.gitconfig'), '[commit]\ngpgSign = true\n');
    for (const hook of ['pre-commit', 'post-checkout', 'reference-transaction']) {
      world.write(`.git/hooks/${hook}`, '#!/bin/sh\nexit 1', 0o755);
    }
    const { result } = await world.play(({ agent }) =>
      agent('write=half.txt fail=auth', { isolation }).catch(({ branch }) => branch),
    );
    expect(changesOn(world, result)).to.eql(['half.txt']);
    expect(world.git('log', '-1', '--format=%s', result)).to.equal('Agent 1 (unfinished)');
  });

  for (const signal of ['SIGINT', 'SIGKILL']) {
    it(`goes on from its unfinished work after ${signal}`, async () => {
      const world = createProject();
      world.script(({ agent }) => agent('hold=go ls', { isolation: 'worktree' }));
      const child = world.startFlow();
      await world.launched(1);
      world.write(world.runFile('worktrees/1/half.txt'), 'half');
      if (signal === 'SIGKILL') await kill9(child);
      else child.kill(signal);
      await child.done;
      const resumed = world.startFlow('--resume', world.runId());
      await world.launched(2);
      world.release('go');
      const { json } = await resumed.report();
      expect(json.result).to.equal('.git base.txt half.txt');
      expect(changesOn(world, json.branches[0].branch)).to.eql(['half.txt']);
    });
  }

  const shellAgent = (world, commands) =>
    world.program('fake-vendor', `#!/bin/sh\n${commands}\necho '{"outcome":{"text":"ok"}}'`);

  it('keeps the commits that it made itself, on whatever branch', async () => {
    const world = createProject();
    shellAgent(world, 'git checkout -q -b mine; touch one; git add one; git commit -qm Mine; touch two');
    const { branches } = await world.play(({ agent }) => agent('x', { isolation, label: 'Rest' }));
    expect(world.git('log', '--format=%s', `main..${branches[0].branch}`)).to.equal('Rest\nMine');
  });

  it('keeps the commits on its branch when it has left that for an older commit', async () => {
    const world = createProject();
    shellAgent(world, 'touch one; git add one; git commit -qm Mine; git checkout -q --detach HEAD~');
    const { branches } = await world.play(({ agent }) => agent('x', { isolation }));
    expect(world.git('log', '--format=%s', branches[0].branch).split('\n')).to.include('Mine');
  });

  it('names a folder that git cannot commit, and is not paid for again once that is mended', async () => {
    const world = createProject();
    shellAgent(world, 'git init -q inner; touch inner/file');
    const main = ({ agent }) => agent('x', { isolation });
    const { runId, error } = await world.play(main);
    expect(error.message).to.contain(world.runFile('worktrees/1'));
    rmSync(world.runFile('worktrees/1/inner/.git'), { recursive: true });
    const { agentsCached, branches } = await world.play(main, { resume: runId });
    expect({ agentsCached, changes: changesOn(world, branches[0].branch) }).to.eql({
      agentsCached: 1,
      changes: ['inner/file'],
    });
  });

  it('keeps its folder when a branch cannot hold the work', async () => {
    for (const commands of [
      'git init -q inner; git -C inner commit -q --allow-empty -m Inner',
      'rm .git; mkdir inner',
    ]) {
      const world = createProject();
      shellAgent(world, commands);
      const { warnings, error } = await world.play(({ agent }) => agent('x', { isolation }));
      expect(existsSync(world.runFile('worktrees/1/inner'))).to.equal(true);
      expect(error?.message ?? warnings.join()).to.contain(world.runFile('worktrees/1'));
    }
  });

  it('finds submodules filled, and has a notice for one that this clone lacks', async () => {
    const world = createProject();
    addSubmodule(world, otherRepository(world, 'lib', { 'lib.txt': 'lib' }), 'vendor/lib');
    addSubmodule(world, otherRepository(world, 'gone', { 'gone.txt': 'gone' }), 'gone');
    world.git('submodule', 'deinit', '--quiet', 'gone');
    rmSync(world.path('.git/modules/gone'), { recursive: true });
    const config = world.read('.git/config');
    shellAgent(world, 'cp vendor/lib/lib.txt copy.txt');
    const { result } = await world.play(({ agent }) => agent.detailed('x', { isolation }));
    expect({ changed: result.changed, codes: result.notices.map(({ code }) => code) }).to.eql({
      changed: ['copy.txt'],
      codes: ['submodule_missing'],
    });
    expect(result.notices[0].message).to.contain('submodule gone');
    expect({ config: world.read('.git/config'), left: readdirSync(world.runFile('worktrees')) }).to.eql({
      config,
      left: [],
    });
  });

  // Root may remove anything, so this shows its fault under `npm run test:unprivileged`.
  it('is removed although it left a read-only folder', async () => {
    const world = createProject();
    shellAgent(world, 'mkdir -p cache/mod; touch cache/mod/file; chmod -R a-w cache');
    const { status, branches } = await world.play(({ agent }) => agent('x', { isolation }));
    expect({
      status,
      changes: changesOn(world, branches[0].branch),
      left: readdirSync(world.runFile('worktrees')),
    }).to.eql({ status: 'succeeded', changes: ['cache/mod/file'], left: [] });
  });

  it('ends the run with exit 2 when TMPDIR cannot be written, and is not paid for again', async () => {
    const world = createProject();
    const usable = world.env.TMPDIR;
    world.env.TMPDIR = world.path('base.txt', 'tmp');
    world.script(({ agent, parallel }) => parallel([() => agent('write=a.txt', { isolation: 'worktree' })]));
    const { code, json } = await world.flow();
    expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: 'io' });
    expect(json.error.message).to.contain(`temporary folder in ${world.env.TMPDIR}`);
    expect(json.error.hint).to.match(/TMPDIR.*--resume/);
    world.env.TMPDIR = usable;
    const { agentsCached, branches } = (await world.flow('--resume', world.runId())).json;
    expect({ agentsCached, changes: changesOn(world, branches[0].branch) }).to.eql({
      agentsCached: 1,
      changes: ['a.txt'],
    });
  });

  it('leaves no copy of the index once a run that was killed in a snapshot is resumed', async () => {
    const world = createProject();
    commit(world, { '.gitattributes': 'a.txt filter=slow\n' });
    const waiting =
      'touch "$HOME/filtering"; until test -f "$HOME/go" -o ! -d "$HOME"; do sleep 0.05; done; cat';
    world.git('config', 'filter.slow.clean', waiting);
    world.script(({ agent }) => agent('write=a.txt', { isolation: 'worktree' }));
    const child = world.startFlow();
    await until(() => existsSync(join(world.home, 'filtering')));
    await kill9(child);
    expect(readdirSync(world.env.TMPDIR).join()).to.match(/^harn-index-/);
    world.release('go');
    const { code } = await world.flow('--resume', world.runId());
    expect({ code, left: readdirSync(world.env.TMPDIR) }).to.eql({ code: 0, left: [] });
  });

  it('is refused, leaving no branch, without a commit or with an option that cannot be honoured', async () => {
    const world = createWorkflowWorld();
    expect((await world.play(({ agent }) => agent('x', { isolation }))).error.hint).to.equal(
      'Make a first commit.',
    );
    commit(world);
    expect((await world.play(({ agent }) => agent('x', { isolation, effort: 'max' }))).error.code).to.equal(
      'unsupported',
    );
    expect({ branches: world.git('branch'), calls: world.calls() }).to.eql({ branches: '* main', calls: [] });
  });
});
