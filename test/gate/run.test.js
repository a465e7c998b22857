import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { createProject, edit, FAILING, GENERATIONS, gate, plainTable, TASK } from '../support/gate.js';
import { addSubmodule, at, commit, otherRepository } from '../support/repositories.js';
import { createWorld } from '../support/world.js';

const { A } = GENERATIONS;
const TEST_SLOT = /- Final `\{\{cmdTest.*\n.*\n.*\n.*\n/;

describe('harn gate run', () => {
  it('runs a three-row table with no task, Install first', async () => {
    const agents = plainTable({
      Test: 'test -f installed',
      Lint: 'echo a | grep a',
      Install: 'touch installed',
    });
    const world = createProject({ agents });
    const report = await gate(world, 'run');
    expect(report).to.deep.include({
      code: 0,
      passed: true,
      slots: ['Install', 'Lint', 'Test'],
      warnings: [],
    });
    expect({ revision: report.revision, base: report.base }).to.eql({
      revision: world.git('rev-parse', 'HEAD'),
      base: world.git('rev-parse', 'main'),
    });
    expect(world.git('status', '--porcelain')).to.equal('');
  });

  for (const [name, { agents, task }] of Object.entries(GENERATIONS)) {
    it(`passes honest work in generation ${name}`, async () => {
      const report = await gate(createProject({ agents, task }), 'run', TASK);
      expect(report).to.deep.include({ code: 0, slots: ['Validation', 'Test'], warnings: [] });
      expect(report.selfAttested.join()).to.include('n/a');
    });

    it(`blocks passing output pasted over a failing test in generation ${name}`, async () => {
      const report = await gate(createProject({ agents, task, work: FAILING }), 'run', TASK);
      expect(report).to.deep.include({ code: 1, passed: false, codes: ['check_failed'] });
      expect(report.checks[1]).to.include({ slot: 'Test', exitCode: 1, outputTail: '1 failed\n' });
    });
  }

  for (const [kind, path] of Object.entries({
    untracked: 'data',
    ignored: 'ignored',
    uncommitted: 'feature.txt',
  })) {
    it(`blocks a test that passes only through an ${kind} file`, async () => {
      const world = createProject({ work: { 'test.sh': `grep -q fixed ${path}\n` } });
      world.write(path, 'fixed\n');
      expect((await world.run('sh', ['test.sh'])).code).to.equal(0);
      const report = await gate(world, 'run');
      expect(report.codes).to.eql(['check_failed']);
      expect(report.warnings.join().includes(path)).to.equal(kind !== 'ignored');
    });
  }

  it('blocks a test that passes only through an ignored program on the PATH', async () => {
    const world = createProject({ work: { 'test.sh': 'helper\n' } });
    world.write('ignored-bin/helper', '#!/bin/sh\n', 0o755);
    const env = { PATH: `${world.path('ignored-bin')}:${world.env.PATH}` };
    expect((await world.run('sh', ['test.sh'], { env })).code).to.equal(0);
    expect((await world.harn(['gate', 'run', '--json'], { env })).json.checks[1].exitCode).to.equal(127);
  });

  const rebound = plainTable({ Test: 'true' });
  for (const file of ['AGENTS.md', 'AGENTS.override.md']) {
    it(`blocks a branch that rebinds Test to true in ${file}, and warns`, async () => {
      const report = await gate(createProject({ work: { ...FAILING, [file]: rebound } }), 'run');
      expect(report.codes).to.eql(['check_failed']);
      expect(report.warnings.join()).to.include('changed the Commands table');
    });
  }

  it('trusts the remote default branch over a moved local one, a tag of its name and a replaced object', async () => {
    const world = createProject({ work: { ...FAILING, 'AGENTS.md': rebound } });
    const base = world.git('rev-parse', 'main');
    world.git('update-ref', 'refs/remotes/origin/main', base);
    world.git('replace', world.git('rev-parse', 'main:AGENTS.md'), world.git('rev-parse', 'HEAD:AGENTS.md'));
    world.git('branch', '--force', 'main', 'HEAD');
    world.git('tag', 'origin/main');
    expect(await gate(world, 'run')).to.deep.include({ base, codes: ['check_failed'] });
  });

  const dodges = {
    'drops the slot': edit(A.task, TEST_SLOT, ''),
    'marks it n/a': edit(A.task, TEST_SLOT, '- `{{cmdTest}}`: n/a — no tests apply\n'),
    'changes its own type': edit(edit(A.task, TEST_SLOT, ''), 'feature', 'documentation'),
    'writes another command': edit(A.task, '{{cmdTest}}', 'true'),
  };
  for (const [dodge, task] of Object.entries(dodges)) {
    it(`blocks a failing test behind a task that ${dodge}`, async () => {
      expect((await gate(createProject({ task, work: FAILING }), 'run', TASK)).codes).to.eql([
        'check_failed',
      ]);
    });
  }

  it('never runs a command that only the task names', async () => {
    const world = createProject();
    world.write(TASK, edit(A.task, 'git status', `touch ${world.path('ran')}`));
    const report = await gate(world, 'run', TASK);
    expect(report.selfAttested).to.include(`touch ${world.path('ran')}`);
    expect(existsSync(world.path('ran'))).to.equal(false);
  });

  it('runs what a task adds last, so that a formatter cannot mend the checkout', async () => {
    const agents = plainTable({ Format: 'touch mended', Validation: 'test -f mended', Test: 'true' });
    const task = edit(A.task, '`git status` →', '`{{cmdFormat}}`:');
    const report = await gate(createProject({ agents, task }), 'run', TASK);
    expect(report).to.deep.include({ slots: ['Validation', 'Test', 'Format'], codes: ['check_failed'] });
  });

  it('reports every blocker at once, with its line', async () => {
    const emptied = edit(edit(A.task, '12 passed', '[Paste output]'), ' `n/a` — there is one module.', '');
    const { blockers } = await gate(
      createProject({ task: edit(emptied, '[x]', '[ ]'), work: FAILING }),
      'run',
      TASK,
    );
    expect(blockers.map(({ code, line }) => ({ code, line }))).to.eql([
      { code: 'check_failed', line: undefined },
      { code: 'empty_paste', line: 25 },
      { code: 'empty_paste', line: 29 },
      { code: 'open_critical', line: 33 },
      { code: 'unbound_slot', line: 7 },
    ]);
  });

  it('counts blockers past a thousand of a kind, and still lists the other kinds', async () => {
    const task = edit(edit(A.task, '[x]', '[ ]'), '- Final', `${'- `{{cmdTest}}`:\n'.repeat(1200)}- Final`);
    const { blockers, codes } = await gate(createProject({ task }), 'run', TASK);
    expect({ blockers: blockers.length, message: blockers.at(-1).message }).to.eql({
      blockers: 1002,
      message: 'And 200 more.',
    });
    expect(codes).to.include('open_critical');
  });

  it('adds the slots of --slot, and suggests one for a typo', async () => {
    const world = createProject({ agents: plainTable({ Test: 'true', 'End to end': 'true' }) });
    expect((await gate(world, 'run')).notRun).to.eql(['End to end']);
    const report = await gate(world, 'run', '--slot', 'end-to-end', '--slot', 'tset');
    expect(report).to.deep.include({ slots: ['Test', 'End to end'], codes: ['unbound_slot'] });
    expect(report.blockers[0].message).to.include('Did you mean "Test"?');
  });

  it('checks another revision, and warns when it is its own base', async () => {
    const report = await gate(createProject({ work: FAILING }), 'run', '--rev', 'main');
    expect(report.passed).to.equal(true);
    expect(report.warnings.join()).to.include('same commit');
  });

  it('warns when the branch forked before the table was tightened', async () => {
    const world = createProject();
    world.git('checkout', 'main');
    commit(world, { 'AGENTS.md': plainTable({ Test: 'false' }) });
    expect((await gate(world, 'run', '--rev', 'work')).warnings.join()).to.include('main has a newer');
  });

  it('prints a report that fits 80 columns and holds no escape from a check', async () => {
    const work = { 'test.sh': "printf '\\033]0;title\\007\\033[31mred\\n'; exit 3\n" };
    const { stdout } = await createProject({ task: edit(A.task, '[x]', '[ ]'), work }).harn([
      'gate',
      'run',
      TASK,
    ]);
    expect(stdout).to.include('| red\n').and.include(`open_critical at ${TASK}:33`).and.not.include('\u001b');
    expect(Math.max(...stdout.split('\n').map((line) => line.length))).to.be.at.most(80);
  });
});

describe('harn gate run, when it cannot do the job', () => {
  it('shows a table to copy, which then works', async () => {
    const world = createProject({ agents: '# No table\n' });
    const { code, error } = await gate(world, 'run');
    expect({ code, errorCode: error.code, hasState: existsSync(world.path('.harnery')) }).to.eql({
      code: 2,
      errorCode: 'no_table',
      hasState: false,
    });
    expect(readdirSync(world.env.TMPDIR)).to.eql([]);
    commit(world, { 'AGENTS.md': error.hint.slice(error.hint.indexOf('## Commands')) });
    world.program('npm', '');
    const base = /--base (\w+)/.exec((await gate(world, 'run')).error.hint)[1];
    expect(await gate(world, 'run', '--base', base)).to.deep.include({
      code: 0,
      slots: ['Install', 'Lint', 'Test'],
    });
  });

  it('does not pass when it would run nothing and judge nothing', async () => {
    const world = createProject({
      agents: plainTable({ Install: 'true', Test: 'TODO', Deploy: 'true' }),
      task: '---\nstatus: ready\n---\n',
    });
    for (const args of [[], [TASK]])
      expect((await gate(world, 'run', ...args)).error.code).to.equal('nothing_to_check');
  });

  it('names the file and line of an ambiguous table or task', async () => {
    const table = await gate(
      createProject({ agents: `${plainTable({ Test: 'true' })}| test | false |\n` }),
      'run',
    );
    const task = await gate(
      createProject({ task: edit(A.task, '- Type', '- Status: done\n- Type') }),
      'run',
      TASK,
    );
    expect({ tableCode: table.code, taskCode: task.code }).to.eql({ tableCode: 2, taskCode: 2 });
    expect(table.error.message).to.match(/^AGENTS.md:6: /);
    expect(task.error.message).to.include(`${TASK}:7: `);
  });

  it('refuses a table or a task over 4 MiB', async () => {
    const padding = 'x'.repeat(4 * 1024 * 1024);
    const world = createProject({ agents: A.agents + padding, task: A.task + padding });
    for (const args of [[], [TASK]]) expect((await gate(world, 'run', ...args)).error.code).to.equal('limit');
  });

  it('says what is missing: a repository, a commit, a revision, a task', async () => {
    const world = createProject();
    const message = async (...args) => (await gate(...args)).error.message;
    expect(await message(createWorld({ git: false }), 'run')).to.include('not in a git work tree');
    expect(await message(createWorld(), 'run')).to.include('no commits');
    expect(await message(world, 'run', '--rev', 'nope')).to.include('--rev nope names no commit');
    expect(await message(world, 'run', 'nope.md')).to.include('no task file');
  });

  it('does not take the work for the default branch in a clone of a work tree', async () => {
    const world = createProject({ work: { ...FAILING, 'AGENTS.md': plainTable({ Test: 'true' }) } });
    const clone = at(world, join(world.folder, 'clone'));
    world.git('clone', '--depth=1', `file://${world.cwd}`, clone.cwd);
    const { error } = await gate(clone, 'run');
    await clone.run('sh', ['-c', /git fetch .*/.exec(error.hint)[0]]);
    expect((await gate(clone, 'run')).codes).to.eql(['check_failed']);
  });

  it('tells a shallow clone what to fetch, which then works', async () => {
    const world = createProject();
    world.git('checkout', 'main');
    for (const flags of [[], ['--no-single-branch']]) {
      const clone = at(world, join(world.folder, `clone${flags.length}`));
      world.git('clone', '--depth=1', '--branch=work', ...flags, `file://${world.cwd}`, clone.cwd);
      const { code, error } = await gate(clone, 'run');
      expect({ code, errorCode: error.code }).to.eql({ code: 2, errorCode: 'no_base' });
      await clone.run('sh', ['-c', /git fetch .*/.exec(error.hint)[0]]);
      expect(await gate(clone, 'run')).to.include({ code: 0, base: world.git('rev-parse', 'main') });
    }
  });
});

describe('harn gate run, wherever it is started', () => {
  it('works from a subfolder of a path with spaces and accents, on a detached HEAD', async () => {
    const world = createProject({ project: "my projé's", work: { 'sub dir/a': '' } });
    world.write('.agents/tâche 1.md', A.task);
    world.git('checkout', '--detach');
    const report = await gate(at(world, world.path('sub dir')), 'run', '../.agents/tâche 1.md');
    expect(report.passed).to.equal(true);
    expect(report.tracePath).to.include(world.path('.harnery/gate'));
  });

  it('finds a default branch of any name, as the only branch or through the remote', async () => {
    const world = createWorld();
    world.git('checkout', '-b', 'stable');
    const base = commit(world, { 'AGENTS.md': plainTable({ Test: 'true' }) });
    const { stdout, stderr } = await world.harn(['gate', 'run']);
    expect({ saysPassed: stdout.includes('Passed'), saysSameCommit: stderr.includes('same commit') }).to.eql({
      saysPassed: true,
      saysSameCommit: true,
    });
    const clone = at(world, join(world.folder, 'clone'));
    world.git('clone', world.cwd, clone.cwd);
    clone.git('checkout', '-b', 'main');
    commit(clone);
    expect(await gate(clone, 'run')).to.include({ code: 0, base });
  });

  it('checks the HEAD of a linked worktree', async () => {
    const world = createProject();
    const linked = at(world, join(world.folder, 'linked'));
    world.git('worktree', 'add', linked.cwd);
    const revision = commit(linked, FAILING);
    expect(await gate(linked, 'run')).to.deep.include({ revision, codes: ['check_failed'] });
  });

  it('checks the pinned commit of a submodule, not its work tree', async () => {
    const world = createProject({ work: { 'test.sh': 'grep -qx pinned lib/file\n' } });
    addSubmodule(world, otherRepository(world, 'lib', { file: 'pinned\n' }), 'lib');
    world.write('lib/file', 'edited\n');
    expect((await gate(world, 'run')).passed).to.equal(true);
  });

  it('takes the nearest table, and runs it in its own folder', async () => {
    const base = {
      'web/AGENTS.md': plainTable({ Test: 'test -f page' }),
      'web/page': '',
      'web/src/AGENTS.md': '# Notes\n',
    };
    const world = createProject({ base, work: FAILING });
    const report = await gate(at(world, world.path('web/src')), 'run');
    expect({ passed: report.passed, path: report.table.path }).to.eql({
      passed: true,
      path: 'web/AGENTS.md',
    });
  });

  it('follows an AGENTS.md that is a link, past one that leads nowhere', async () => {
    const world = createWorld();
    await world.run('sh', ['-c', 'ln -s NOTES.md AGENTS.md; ln -s /nowhere AGENTS.override.md']);
    commit(world, { 'NOTES.md': plainTable({ Test: 'true' }) });
    expect((await gate(world, 'run')).slots).to.eql(['Test']);
  });

  it('runs every sub-table, whichever of them the task names', async () => {
    const agents = [
      plainTable({ Lint: 'true' }),
      plainTable({ Test: 'true' }, '### Commands (web)'),
      plainTable({ Test: 'sh test.sh' }, '### Commands (api)'),
    ].join('\n');
    const task = '---\nstatus: ready\n---\n## Affected areas\n\n- `web: src/`\n';
    const { checks, codes } = await gate(createProject({ agents, task, work: FAILING }), 'run', TASK);
    expect(checks.map(({ context }) => context)).to.eql([undefined, 'web', 'api']);
    expect(codes).to.eql(['check_failed']);
  });

  it('refuses a --slot with no name', async () => {
    const { code, json } = await createProject({}).harn(['gate', 'run', '--slot', '', '--json']);
    expect({ code, errorCode: json.error.code }).to.eql({ code: 2, errorCode: 'usage' });
  });
});
