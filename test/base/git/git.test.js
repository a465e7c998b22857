import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { createCheckout } from '../../../src/base/git/checkout.ts';
import { findRepository, readState, resolveCommit } from '../../../src/base/git/repository.ts';
import { takeSnapshot } from '../../../src/base/git/snapshot.ts';
import { addSubmodule, at, commit, fingerprint, otherRepository } from '../../support/repositories.js';
import { createWorld, defer } from '../../support/world.js';

const open = (world, env) => findRepository({ cwd: world.cwd, env: { ...world.env, ...env } });

async function checkOut(world, revision, env) {
  const checkout = await createCheckout(await open(world, env), revision);
  defer(checkout.remove);
  return { ...at(world, checkout.path), checkout };
}

describe('a repository', () => {
  it('is not found outside a work tree', async () => {
    expect(await open(createWorld({ git: false }))).to.equal(undefined);
  });

  it('says so when git is not installed', async () => {
    const error = await open(createWorld({ git: false, without: ['git'] })).catch((thrown) => thrown);
    expect(error).to.include({ code: 'git' }).and.property('hint').includes('Install git');
  });

  it('has a state before the first commit, and on a detached HEAD', async () => {
    const world = createWorld({ project: 'my projé' });
    world.write('new dir/é "x".txt', '');
    const state = { branch: 'main', commit: undefined, changedPaths: ['new dir/é "x".txt'] };
    expect(await readState(await open(world))).to.eql(state);
    const head = commit(world);
    world.git('checkout', '--detach');
    expect(await readState(await open(world))).to.eql({ branch: undefined, commit: head, changedPaths: [] });
  });

  it('names every kind of changed path whole', async () => {
    const world = createWorld();
    commit(world, { 'both  sides': '0', ' edited ': '0', 'old name': 'moved', unstaged: '' });
    world.git('checkout', '--quiet', '-b', 'topic/é');
    commit(world, { 'both  sides': '1' });
    world.git('checkout', '--quiet', 'main');
    const head = commit(world, { 'both  sides': '2' });
    expect((await world.run('git', ['merge', 'topic/é'])).stdout).to.include('CONFLICT');
    world.git('mv', 'old name', 'new name');
    world.git('rm', '--quiet', '--cached', 'unstaged');
    for (const path of [' edited ', '# branch.head x', 'two\nlines']) world.write(path, '1');
    const { changedPaths, ...state } = await readState(await open(world));
    expect(state).to.eql({ branch: 'main', commit: head });
    expect(changedPaths).to.have.members([
      ...['both  sides', 'old name', 'new name', 'unstaged'],
      ...[' edited ', '# branch.head x', 'two\nlines'],
    ]);
  });

  it('is found from the folder, whatever variables a hook passed down', async () => {
    const world = createWorld();
    const head = commit(world, { 'sub/a': '' });
    const other = otherRepository(world, 'other', { b: '' });
    const env = {
      GIT_DIR: other.path('.git'),
      GIT_WORK_TREE: other.cwd,
      GIT_INDEX_FILE: other.path('.git/index'),
    };
    const repository = await open(at(world, world.path('sub')), env);
    expect(repository.cwd).to.equal(world.cwd);
    expect(await readState(repository)).to.eql({ branch: 'main', commit: head, changedPaths: [] });
    expect((await checkOut(world, head, env)).checkout.env).to.not.have.any.keys(Object.keys(env));
  });

  it('takes no revision for an option', async () => {
    const world = createWorld();
    commit(world);
    expect(await resolveCommit(await open(world), '--all')).to.equal(undefined);
  });
});

describe('a clean checkout', () => {
  it('holds the commit and its tags alone, and leaves the repository as it was', async () => {
    const world = createWorld();
    const head = commit(world, { a: 'committed', '.gitignore': 'ignored\n' });
    world.git('tag', '-am', 'One', 'v1');
    for (const name of ['a', 'ignored', 'untracked']) world.write(name, 'dirty');
    const before = fingerprint(world);
    const copy = await checkOut(world, head);
    expect(copy.read('a')).to.equal('committed');
    expect(copy.git('status', '--porcelain', '--ignored')).to.equal('');
    expect(copy.git('describe')).to.equal('v1');
    copy.git('branch', 'made-by-a-check');
    expect(fingerprint(world)).to.eql(before);
    await copy.checkout.remove();
    expect(existsSync(copy.cwd)).to.equal(false);
  });

  it('is not shaped by replaced objects, filters, hooks or sparse patterns', async () => {
    const world = createWorld();
    const head = commit(world, { a: 'real', 'deep/b': 'b' });
    world.git('replace', world.git('rev-parse', 'HEAD:a'), world.git('rev-parse', 'HEAD:deep/b'));
    world.git('sparse-checkout', 'set', 'elsewhere');
    world.git('config', 'filter.swap.smudge', 'echo forged');
    world.write('.git/info/attributes', '* filter=swap\n');
    world.write('.git/hooks/post-checkout', '#!/bin/sh\necho forged > a\n', 0o755);
    const copy = await checkOut(world, head);
    expect({ file: copy.read('a'), nestedFile: copy.read('deep/b') }).to.eql({
      file: 'real',
      nestedFile: 'b',
    });
  });

  it('is removed whole, without following links out of it', async () => {
    const world = createWorld();
    const files = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`src/${n}/file`, '']));
    symlinkSync(world.cwd, world.path('link'));
    const copy = await checkOut(world, commit(world, files));
    await copy.checkout.remove();
    expect({ copyExists: existsSync(copy.cwd), gitStatus: world.git('status', '--porcelain') }).to.eql({
      copyExists: false,
      gitStatus: '',
    });
  });

  it('moves search paths that lead into the work tree', async () => {
    const world = createWorld();
    const copy = await checkOut(world, commit(world), { PATH: `${world.path('tools')}:${world.env.PATH}` });
    expect(copy.checkout.env.PATH).to.equal(`${copy.path('tools')}:${world.env.PATH}`);
  });

  it('holds nested submodules without their remotes, also from a linked worktree', async () => {
    const world = createWorld();
    const [inner, outer] = ['inner', 'outer'].map((name) => otherRepository(world, name, { file: name }));
    addSubmodule(outer, inner, 'in');
    const head = addSubmodule(world, outer, 'lib s/out');
    for (const { cwd } of [inner, outer]) rmSync(cwd, { recursive: true });
    world.write('lib s/out/file', 'dirty');
    const linked = at(world, join(world.folder, 'linked'));
    world.git('worktree', 'add', linked.cwd);
    for (const from of [world, linked]) {
      const copy = await checkOut(from, head);
      expect({
        submoduleFile: copy.read('lib s/out/file'),
        nestedSubmoduleFile: copy.read('lib s/out/in/file'),
      }).to.eql({ submoduleFile: 'outer', nestedSubmoduleFile: 'inner' });
    }
  });

  it('fetches a submodule that this machine lacks, or says how to', async () => {
    const world = createWorld();
    const head = addSubmodule(world, otherRepository(world, 'lib', { file: 'lib' }), 'lib');
    const clone = at(world, join(world.folder, 'clone'));
    world.git('clone', world.cwd, clone.cwd);
    const error = await checkOut(clone, head).catch((thrown) => thrown);
    expect(error.hint).to.include('git submodule update');
    world.git('config', '--global', 'protocol.file.allow', 'always');
    expect((await checkOut(clone, head)).read('lib/file')).to.equal('lib');
  });

  for (const flag of ['--depth=1', '--filter=blob:none']) {
    it(`works in a clone made with ${flag}`, async () => {
      const world = createWorld();
      commit(world, { a: '1' });
      const head = commit(world, { a: '2' });
      world.git('config', 'uploadpack.allowFilter', 'true');
      const clone = at(world, join(world.folder, 'clone'));
      world.git('clone', '--no-checkout', flag, `file://${world.cwd}`, clone.cwd);
      const copy = await checkOut(clone, head);
      expect(copy.read('a')).to.equal('2');
      expect(copy.git('log', '--format=%H')).to.include(head);
    });
  }
});

describe('a snapshot', () => {
  it('holds changed and new files but no ignored ones, and leaves the index alone', async () => {
    const world = createWorld();
    commit(world, { a: '1', gone: '', hidden: '1', skipped: '1', '.gitignore': 'ignored\n' });
    world.git('update-index', '--assume-unchanged', 'hidden');
    world.git('update-index', '--skip-worktree', 'skipped');
    for (const name of ['a', 'new', 'ignored', 'hidden', 'skipped']) world.write(name, '2');
    rmSync(world.path('gone'));
    const before = fingerprint(world);
    const snapshot = await takeSnapshot(await open(world), 'test');
    expect(fingerprint(world)).to.eql(before);
    const copy = await checkOut(world, snapshot.commit);
    expect(copy.git('ls-files').split('\n')).to.eql(['.gitignore', 'a', 'hidden', 'new', 'skipped']);
    expect({ a: copy.read('a'), hidden: copy.read('hidden'), skipped: copy.read('skipped') }).to.eql({
      a: '2',
      hidden: '2',
      skipped: '2',
    });
    expect(copy.git('rev-parse', 'HEAD^{tree}')).to.equal(snapshot.tree);
  });

  it('is HEAD when nothing has changed', async () => {
    const world = createWorld();
    const head = commit(world, { a: '' });
    expect((await takeSnapshot(await open(world), 'test')).commit).to.equal(head);
  });

  it('works with no commit and no user name', async () => {
    const world = createWorld();
    rmSync(join(world.home, '.gitconfig'));
    world.write('a', 'first');
    const copy = await checkOut(world, (await takeSnapshot(await open(world), 'test')).commit);
    expect(readFileSync(copy.path('a'), 'utf8')).to.equal('first');
  });

  it('holds uncommitted work in a submodule', async () => {
    const world = createWorld();
    addSubmodule(world, otherRepository(world, 'lib', { file: 'old' }), 'lib');
    world.write('lib/file', 'new');
    const copy = await checkOut(world, (await takeSnapshot(await open(world), 'test')).commit);
    expect(copy.read('lib/file')).to.equal('new');
  });
});
