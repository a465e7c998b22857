import { expect } from 'chai';
import { createProject, FAILING, gate, plainTable } from '../support/gate.js';

describe('harn gate run, on a table in its own words', () => {
  it('installs first, and blocks on failing unit tests', async () => {
    const agents = plainTable({
      Lint: 'test -f deps',
      'Unit tests': 'sh test.sh',
      'Install deps': 'touch deps',
    });
    expect(await gate(createProject({ agents, work: FAILING }), 'run')).to.deep.include({
      code: 1,
      slots: ['Install deps', 'Lint', 'Unit tests'],
      codes: ['check_failed'],
    });
  });

  it('takes the config from the base, and not from the work or the work tree', async () => {
    const [path, weak] = ['.harnery/config.jsonc', '{ "gate": { "skip": ["Prüfung"] } }'];
    const world = createProject({
      agents: plainTable({ Lint: 'true', Prüfung: 'false' }),
      base: { [path]: '{ "gate": { "required": ["Prüfung"] } }' },
      work: { [path]: weak },
    });
    const report = await gate(world, 'run');
    expect(report).to.deep.include({ code: 1, slots: ['Lint', 'Prüfung'], codes: ['check_failed'] });
    expect(report.warnings.join()).to.include("changed the gate's config");
  });
});
