import { chmodSync, readFileSync, statSync } from 'node:fs';
import { expect } from 'chai';
import { createProject, edit, FAILING, GENERATIONS, gate, SAVED_AS, TASK } from '../support/gate.js';
import { commit } from '../support/repositories.js';

const { A } = GENERATIONS;

describe('harn gate promote', () => {
  for (const [name, { agents, task, from, to }] of Object.entries(GENERATIONS)) {
    for (const form of ['UTF-8', 'CRLF with a BOM', 'UTF-16LE']) {
      it(`changes only the status of a generation ${name} task saved as ${form}`, async () => {
        const save = SAVED_AS[form];
        const world = createProject({ agents: save(agents), project: 'my projé' });
        const path = world.write('.agents/tâche 1.md', save(task));
        chmodSync(path, 0o640);
        expect(await gate(world, 'promote', path)).to.deep.include({ code: 0, promotion: { from, to } });
        expect(readFileSync(path)).to.eql(save(edit(task, from, to)));
        expect(statSync(path).mode & 0o777).to.equal(0o640);
      });
    }
  }

  for (const file of ['agents', 'task']) {
    it(`refuses ${file} saved as UTF-16 without a byte order mark`, async () => {
      const world = createProject({
        agents: A.agents,
        task: A.task,
        [file]: Buffer.from(A[file], 'utf16le'),
      });
      const { code, json } = await world.harn(['gate', 'promote', TASK, '--json']);
      expect(code).to.equal(2);
      expect(json.error.message).to.match(/\.md:1: this is not UTF-8 text/);
    });
  }

  it('leaves a blocked task as it was', async () => {
    const world = createProject({ task: A.task, work: FAILING });
    expect(await gate(world, 'promote', TASK))
      .to.include({ code: 1 })
      .and.not.have.property('promotion');
    expect(world.read(TASK)).to.equal(A.task);
  });

  it('gives a status set by hand no credit', async () => {
    const world = createProject({ task: edit(A.task, 'active', 'done'), work: FAILING });
    expect((await gate(world, 'promote', TASK)).codes).to.eql(['check_failed']);
  });

  it('blocks on uncommitted changes to other files, but not to the task or by an earlier run', async () => {
    const world = createProject({ work: { 'tasks/a.md': '' } });
    world.write('tasks/a.md', A.task);
    world.write('forgotten.txt', '');
    const { codes, blockers } = await gate(world, 'promote', 'tasks/a.md');
    expect(codes).to.eql(['uncommitted_changes']);
    expect(blockers[0].message).to.include('forgotten.txt').and.not.include('a.md');
    world.git('add', 'forgotten.txt');
    world.git('commit', '-m', 'Remember');
    expect((await gate(world, 'promote', 'tasks/a.md')).passed).to.equal(true);
    expect((await world.harn(['gate', 'promote', 'tasks/a.md'])).stdout).to.include('was already done');
  });

  const meanwhile = {
    'the task is edited': (world) => `echo note >> "${world.path(TASK)}"`,
    'HEAD moves': (world) => `git -C "${world.cwd}" commit --allow-empty -m More`,
  };
  for (const [event, script] of Object.entries(meanwhile)) {
    it(`blocks when ${event} while the checks run`, async () => {
      const world = createProject({ task: A.task });
      commit(world, { 'test.sh': script(world) });
      expect((await gate(world, 'promote', TASK)).codes).to.eql(['changed_meanwhile']);
      expect(world.read(TASK).startsWith(A.task)).to.equal(true);
    });
  }
});
