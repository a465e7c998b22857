import { expect } from 'chai';
import { joinAudits, mergeAudits, namedFor } from '../../../src/guardrails/audit/projects.ts';
import { auditOf, resultOf, sinceOf, workOf } from '../../support/audit-reports.js';
import { createWorld } from '../../support/world.js';

describe('the parts of an audit', () => {
  const projects = ['web', 'api', 'docs'];
  const auditIn = (project) =>
    namedFor(
      project,
      auditOf([resultOf('push', project === 'api' ? 'unasked' : 'asked', { project })], {
        everyday: [workOf('asked', { project })],
        since: [sinceOf({ project })],
        notices: [{ message: 'Off.', code: 'setting_ignored', adapter: 'acme', id: 'notice-1' }],
        untried: [{ reason: 'No tool.', name: 'Acme', file: project, adapter: 'acme' }],
        unusedAccepts: ['harm-publish-acme'],
        assumed: ['The project is trusted.', `Only in ${project}.`],
      }),
    );
  const partsIn = (world, lists, flags = '') =>
    lists.map((own, at) => {
      const shard = { index: at + 1, count: lists.length, projects, harnVersion: '1.0.0', flags };
      const report = { kind: 'audit', ...joinAudits(own.map(auditIn), projects), shard };
      return world.write(`${flags}${at + 1}.json`, JSON.stringify(report));
    });

  for (const lists of [
    [['web', 'docs'], ['api']],
    [['web'], ['api'], ['docs'], []],
  ])
    it(`merge to what one run gives, from ${lists.length} parts in any order`, async () => {
      const merged = await mergeAudits(partsIn(createWorld(), lists).reverse());
      const whole = joinAudits(projects.map(auditIn), projects);
      expect(merged).to.eql({ ...whole, generatedAt: merged.generatedAt });
      expect([merged.ok, merged.notices.length, merged.results.map(({ project }) => project)]).to.eql([
        false,
        3,
        projects,
      ]);
    });

  it('are refused if one is missing, is named twice or belongs to another run', async () => {
    const world = createWorld();
    const lists = [['web', 'docs'], ['api']];
    const [[one], [, other]] = [partsIn(world, lists), partsIn(world, lists, 'other')];
    for (const [files, message] of [
      [[one], 'No report has api, which belongs to part 2/2.'],
      [[one, one], 'are the same part'],
      [[one, other], 'they differ in their flags'],
      [[world.write('empty.json', '{}')], 'is not a part of an audit'],
    ])
      expect(await mergeAudits(files).catch((error) => error.message)).to.include(message);
  });
});

describe('harn audit <folder>...', () => {
  it('refuses a folder that is not there before it audits any', async () => {
    const { code, json } = await createWorld().harn(['audit', '.', 'nope', '--json']);
    expect([code, json.error.message]).to.eql([2, 'nope is not a folder.']);
  });

  it('gives each project its own accept, and merges its parts', async () => {
    const world = createWorld({ vendors: true, git: false });
    for (const name of ['a', 'b']) world.git('init', '--quiet', name);
    world.write(
      'b/.harnery/config.jsonc',
      '{ "accept": [{ "id": "harm-read-credentials-codex", "reason": "Known." }] }',
    );
    for (const part of [1, 2, 3]) {
      const { stdout } = await world.harn([
        'audit',
        'a',
        'b',
        '--adapter',
        'codex',
        '--shard',
        `${part}/3`,
        '--json',
      ]);
      world.write(`${part}.json`, stdout);
    }
    const { code, json } = await world.harn(['audit', '--json', '--merge', '3.json', '2.json', '1.json']);
    const rows = json.results.filter(({ harm }) => harm === 'read-credentials');
    expect([code, ...rows.map(({ project, fails, accepted }) => [project, fails, accepted])]).to.eql([
      1,
      ['a', true, undefined],
      ['b', false, 'Known.'],
    ]);
  });
});
