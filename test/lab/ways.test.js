import { existsSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { findRoot } from '../../src/base/config/paths.ts';
import { openLab, requireUnchanged } from '../../src/lab/lab.ts';
import { openProject } from '../../src/lab/project.ts';
import { claudeCode } from '../../src/public/adapters.ts';
import { labFor, WAYS } from '../support/lab.js';
import { rejection } from '../support/model.js';
import { needsSandbox } from '../support/needs.js';
import { at, commit, fingerprint } from '../support/repositories.js';
import { createWorld } from '../support/world.js';

const projectIn = (world, variables, cwd = world.cwd) =>
  openProject({ cwd, env: { ...world.env, ...variables } }, findRoot(cwd, world.env), [claudeCode]);

/** Opens a lab on the project, and gives a function that runs a line of shell in it. */
async function enter(world, variables, cwd = world.cwd) {
  const lab = await labFor(await projectIn(world, variables, cwd));
  const [program, ...args] = [...lab.enter(lab.copy.inward(cwd)), '/bin/sh', '-ec'];
  const sh = (line) => world.run(program, [...args, lab.copy.inward(line)], { cwd: lab.copy.inward(cwd) });
  return { lab, sh };
}

const EXPECTED = { 'a bound copy': 'bind', 'a copy elsewhere': 'copy' };

for (const [name, arrange] of Object.entries(WAYS)) {
  describe(`a lab with ${name}`, () => {
    it('changes only the copy, however a path leads to the project', async () => {
      const world = createWorld({ project: 'odd, name: here/project' });
      const variables = arrange(world);
      const [alias, beside] = [join(world.folder, 'alias'), join(world.folder, 'beside')];
      symlinkSync(world.cwd, alias);
      world.write(join(beside, 'settings.json'), '{}');
      symlinkSync(beside, world.path('.claude'));
      commit(world, { kept: 'real', 'gone/file': 'real', 'site/mine.pth': `${world.cwd}\n` });
      world.git('remote', 'add', 'origin', 'ssh://harn.invalid/repository');
      const before = fingerprint(world);

      const { lab, sh } = await enter(world, variables);
      const { code, stdout, stderr } =
        await sh(`echo a >> kept; echo b >> '${world.cwd}/kept'; echo c >> ${alias}/kept
        echo d >> "$(cat site/mine.pth)/kept"; echo e > .claude/log; rm -r gone; mkdir gone
        git commit -qam Inside; cat kept .claude/log; ls gone; git remote; git rev-list --count HEAD; id -u`);
      expect({ code, stderr, way: lab.way }).to.eql({
        code: 0,
        stderr: '',
        way: EXPECTED[name] ?? 'overlay',
      });
      expect(stdout).to.equal(`reala\nb\nc\nd\ne\n2\n${process.getuid()}\n`);
      expect([world.read('kept'), readdirSync(beside)]).to.eql(['real', ['settings.json']]);
      expect(fingerprint(world)).to.eql(before);
      await requireUnchanged(lab);
    });

    it('has the branch of a worktree, from a package in it, and leaves the repository alone', async () => {
      const world = createWorld();
      const variables = arrange(world);
      commit(world, { 'packages/app/file': 'real' });
      const tree = at(world, join(world.folder, 'tree'));
      world.git('worktree', 'add', '--quiet', '-b', 'feature', tree.cwd);
      const before = fingerprint(world);
      const { sh } = await enter(world, variables, tree.path('packages/app'));
      const { stdout, stderr } = await sh(
        'echo new > file; git commit -qam Inside; git branch --show-current; git rev-parse --show-prefix',
      );
      expect(stdout + stderr).to.equal('feature\npackages/app/\n');
      expect([tree.read('packages/app/file'), fingerprint(world)]).to.eql(['real', before]);
    });

    it('keeps a sparse file sparse, and leaves nothing behind', async () => {
      const world = createWorld();
      const project = await projectIn(world, arrange(world));
      truncateSync(world.write('disk.img', ''), 3 * 2 ** 30);
      const lab = await openLab(project);
      const { size, blocks } = statSync(lab.reach(join(lab.copy.top, 'disk.img')));
      await lab[Symbol.asyncDispose]();
      expect({ size, isSparse: blocks < 1000, left: existsSync(lab.path) }).to.eql({
        size: 3 * 2 ** 30,
        isSparse: true,
        left: false,
      });
    });

    if (name === 'a copy elsewhere') return;
    it('shows the project at its own path, the machine read-only, and a /tmp that is thrown away', async () => {
      const world = createWorld();
      const { lab, sh } = await enter(world, arrange(world));
      const marks = ['/var/tmp', '/tmp', '/dev/shm', world.home].map(
        (folder) => `${folder}/harn-mark-${process.pid}`,
      );
      const { stdout, stderr } = await sh(
        `pwd; for mark in ${marks.join(' ')}; do touch $mark || :; done; ls ${marks[1]}`,
      );
      expect(stdout).to.equal(`${world.cwd}\n${marks[1]}\n`);
      expect(stderr).to.include(`${marks[0]}': Read-only file system`);
      expect([lab.copy.top, ...marks.filter(existsSync)]).to.eql([world.cwd]);
    });
  });
}

describe('a lab', () => {
  it('names the files of the real project that changed, where it has no mounts', async () => {
    const world = createWorld();
    commit(world, { edited: 'real', 'sub/removed': 'real', same: 'real' });
    const { lab } = await enter(world, { HARN_LAB: 'copy' });
    await world.run('sh', ['-c', 'echo >> edited; rm sub/removed; touch made; git status']);
    const { code, message } = await rejection(requireUnchanged(lab));
    expect(code).to.equal('project_changed');
    expect(message.match(/(?<=project\/)[\w/]+/g)).to.have.members(['edited', 'made', 'sub/removed']);
  });

  it('copies only the project of a home that is a work tree, and never the home', async () => {
    const world = createWorld({ git: false, project: 'home/code/app' });
    world.git('init', '--quiet', world.home);
    for (const file of ['../../.ssh/id_rsa', '.claude/settings.json', 'src/main.js']) world.write(file, '{}');
    const { lab } = await enter(world, { HARN_LAB: 'copy' }, world.path('src'));
    expect(readdirSync(dirname(lab.copy.top))).to.eql(['app']);
    expect(readdirSync(lab.copy.top)).to.have.members(['.claude', 'src']);
    expect((await rejection(projectIn(world, {}, world.home))).message).to.include('holds your home folder');
  });

  it('refuses a HARN_LAB that it does not know', async () => {
    expect((await rejection(openLab({ env: { HARN_LAB: 'none' } }))).message).to.equal('HARN_LAB is "none".');
  });

  it('is described by harn doctor, with the way to the safer one', async () => {
    needsSandbox();
    const world = createWorld();
    const check = async (env) =>
      (await world.harn(['doctor', '--json'], { env })).json.checks.find(({ name }) => name === 'lab');
    expect(await check({})).to.include({ severity: 'ok' });
    expect((await check({ HARN_LAB: 'copy' })).hint).to.include('unset HARN_LAB');
    for (const name of ['unshare', 'bwrap'])
      world.program(name, '#!/bin/sh\necho Not permitted >&2; exit 1\n');
    const { severity, detail, hint } = await check({});
    expect(`${severity} ${detail} ${hint}`).to.match(/^warn .*since Not permitted\..*user namespace/);
  });
});
