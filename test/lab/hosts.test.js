import { appendFileSync, chownSync, existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { findTool } from '../../scripts/lib/sandbox-tools.js';
import { createScratch, removeLeftovers } from '../../src/base/process/scratch.ts';
import { runInLab } from '../../src/lab/command.ts';
import { openNamespace } from '../../src/lab/mounts/namespace.ts';
import { openProject } from '../../src/lab/project.ts';
import { claudeCode } from '../../src/public/adapters.ts';
import { labFor, withLabsInTmpdir } from '../support/lab.js';
import { needsSandbox } from '../support/needs.js';
import { at, commit, fingerprint } from '../support/repositories.js';
import { createWorld, defer } from '../support/world.js';

/** A lab on the world's project, as the operator with these variables would get it. */
async function labIn({ cwd, env }, variables) {
  return labFor(await openProject({ cwd, env: { ...env, ...variables } }, cwd, [claudeCode]));
}

describe('a lab on an unusual host', () => {
  it('does not call the machine read-only if a mount stays writable', async () => {
    needsSandbox();
    const world = createWorld();
    world.program(
      'mount',
      `#!/bin/sh\n[ "$3" = / ] && echo Refused >&2 && exit 32\nexec ${findTool('mount')} "$@"\n`,
    );
    expect(await labIn(world)).to.include({ way: 'copy', whyCopy: 'Refused' });
  });

  it('takes more lines of mounts than an argument holds', async () => {
    needsSandbox();
    const made = await openNamespace({ env: createWorld().env, script: () => ': mount\n'.repeat(20_000) });
    expect(made).to.have.property('root');
    made.close();
  });

  it('passes over a TMPDIR that its mounts would hide', async () => {
    const world = withLabsInTmpdir(createWorld());
    const [link, { TMPDIR }] = [join(world.env.TMPDIR, 'link'), process.env];
    symlinkSync(world.cwd, link);
    defer(() => (TMPDIR ? Object.assign(process.env, { TMPDIR }) : delete process.env.TMPDIR));
    for (const folder of [link, '/dev/shm']) {
      process.env.TMPDIR = folder;
      expect(dirname((await labIn(world, { HARN_LAB: 'copy' })).path)).to.match(/\/var\/tmp$/);
    }
  });

  it('replaces no device and no shared folder that a link of the setup leads to', async () => {
    const { cwd, env, write, path } = createWorld();
    write('.claude/settings.json', '{}');
    symlinkSync('/dev/null', path('.claude/log'));
    symlinkSync('/var/tmp', path('.claude/scratch'));
    symlinkSync('/tmp', path('.claude/tmp'));
    expect((await openProject({ cwd, env }, cwd, [claudeCode])).parts()).to.eql([cwd]);
  });

  /** Runs a line as the user's own command. */
  const shell = (lab, { cwd }, line) =>
    runInLab(lab, {
      command: ['/bin/sh', '-ec', line],
      cwd,
      replies: [],
      adapters: [claudeCode],
      keeps: 'variables',
      timeoutMs: 60_000,
    });

  it('leads no variable to the real project or its repository', async () => {
    const world = createWorld();
    commit(world, { file: 'real' });
    world.write(
      'bin/generate',
      '#!/bin/sh\necho new > "$(dirname "$0")/../file"; echo made > "$OUT"\n',
      0o755,
    );
    const before = fingerprint(world);
    const PATH = `${world.path('bin')}:${world.env.PATH}`;
    const lab = await labIn(world, {
      HARN_LAB: 'copy',
      PATH,
      OUT: world.path('out'),
      GIT_DIR: world.path('.git'),
    });
    const { stdout, stderr } = await shell(lab, world, 'generate; git commit -qam Inside; cat file out');
    expect([stdout + stderr, fingerprint(world)]).to.eql(['new\nmade\n', before]);
  });

  it("lets git work on another owner's repository, if the operator's git does", async function () {
    needsSandbox();
    if (process.getuid() !== 0) this.skip();
    const world = createWorld();
    appendFileSync(join(world.home, '.gitconfig'), `[safe]\ndirectory = ${world.cwd}\n`);
    chownSync(world.cwd, 4321, 4321);
    const { stdout, stderr } = await shell(await labIn(world), world, 'git rev-parse --show-toplevel');
    expect(stdout + stderr).to.equal(`${world.cwd}\n`);
  });

  it('leaves a submodule no remote', async () => {
    needsSandbox();
    const world = createWorld();
    const library = at(world, join(world.folder, 'library'));
    world.git('init', '--quiet', library.cwd);
    commit(library, { file: 'real' });
    world.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.cwd, 'vendor/library');
    const { stdout, stderr } = await shell(
      await labIn(world),
      world,
      'cd vendor/library; git remote; git ls-files',
    );
    expect([stdout + stderr, world.git('-C', 'vendor/library', 'remote')]).to.eql(['file\n', 'origin']);
  });

  it("removes a dead run's folder, unless it is another user's", async function () {
    if (process.getuid() !== 0) this.skip();
    const { path, remove } = createScratch('lab', '/var/tmp');
    await remove();
    // No process has an id this high.
    const [own, other] = [9999998, 9999999].map((pid) => path.replace(/\d+(?=-\w{6}$)/, pid));
    defer(() => rmSync(other, { recursive: true, force: true }));
    for (const folder of [own, other]) mkdirSync(folder);
    chownSync(other, 4321, 4321);
    removeLeftovers();
    expect([own, other].filter(existsSync)).to.eql([other]);
  });
});
